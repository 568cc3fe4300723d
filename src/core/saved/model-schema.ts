/**
 * The model as a file holds it. These names are released: add optional fields, and never rename or remove one.
 * Each string is either one of a fixed list or `Safe`, which only a `Redactor` can give.
 */
import * as v from 'valibot';
import { typeFacts } from '../input/formats/catalog';
import type { FileKind } from '../model/files';
import type { Stack } from '../model/stack';
import { GUARD_EFFECTS, type TypeFacts } from '../model/type-facts';
import { INDEX } from './work-schema';

const TEXT = v.pipe(v.string(), v.brand('Safe'));
const TEXTS = v.array(TEXT);
const FLAG = v.optional(v.literal(true));
const KEY = v.optional(v.union([TEXT, v.number()]));
const VALUE = v.picklist(['same', 'changed', 'unknown']);
const OBSERVED = v.optional(v.picklist(['same', 'differs']));
const ACTION = v.picklist(['no-op', 'create', 'update', 'replace', 'delete', 'read', 'forget', 'invoke', 'other']);
const NEED = v.picklist(['required', 'likely', 'loose']);

export type Safe = v.InferOutput<typeof TEXT>;

/** What a file calls each kind of input file. */
export const ROLES = {
  plan: 'plan JSON',
  'binary-plan': 'binary plan',
  sources: 'sources',
  graph: 'apply graph',
  catalog: 'catalog',
  state: 'state',
  'state-before': 'state before the apply',
  'state-after': 'state after the apply',
  'state-partial': 'state after a partial apply',
  'apply-log': 'apply log',
  'pulumi-state': 'Pulumi stack export',
  'pulumi-log': 'Pulumi log',
  'pulumi-preview': 'Pulumi preview',
  'pulumi-plan': 'Pulumi saved plan',
} as const satisfies Record<FileKind, string>;

const LIST = v.array(v.unknown());

/** The tables that indexes point into. */
export const TABLES = v.object({ instances: LIST, blocks: LIST, groups: LIST, dependencyLists: LIST });

export type SavedModel = v.InferOutput<ReturnType<typeof modelSchema>>;

/** Also checks that every index leads somewhere. Its type is the format's, so it is inferred and not written twice. */
export function modelSchema(tables: v.InferOutput<typeof TABLES>) {
  const indexInto = (table: unknown[]): v.GenericSchema<number> => v.pipe(INDEX, v.ltValue(table.length));
  const [instance, block, group] = [indexInto(tables.instances), indexInto(tables.blocks), indexInto(tables.groups)];
  const quote = v.optional(TEXT);
  const dependency = { group, inferred: FLAG };
  const origins = v.array(
    v.object({
      ...dependency,
      attribute: v.nullable(TEXT),
      via: v.optional(v.array(block)),
      bearing: v.optional(v.picklist(['selects', 'obscures', 'ambiguous'])),
    }),
  );
  const shape = v.object({
    look: v.picklist(['empty', 'generated', 'plain']),
    builtFrom: TEXTS,
    sharedWith: v.array(instance),
  });
  const pointer = { holder: instance, argument: TEXT, target: instance, need: NEED };
  const keptNames = v.array(
    v.object({ instance, quote, unique: TEXTS, undecided: v.optional(TEXTS), exclusive: FLAG }),
  );
  const guards = v.array(
    v.object({ instance, effect: v.picklist(GUARD_EFFECTS), argument: v.optional(TEXT), copy: v.optional(TEXT) }),
  );
  const move = { from: instance, to: instance, quote };
  const intent = { instance, op: v.picklist(['create', 'update', 'delete', 'read', 'invoke']) };
  const logged = {
    file: TEXT,
    errors: v.array(v.object({ instance: v.nullable(instance), attempt: v.optional(INDEX), text: TEXT })),
    strangers: TEXTS,
  };
  const [time, ending] = [v.number(), v.nullable(v.number())];
  const progress = {
    start: time,
    end: ending,
    startTurn: time,
    endTurn: ending,
    failed: FLAG,
    endEstimated: FLAG,
    tainted: FLAG,
    tookEffect: FLAG,
    attempt: v.optional(INDEX),
  };
  const recordedRun = v.object({
    ...logged,
    tool: v.nullable(TEXT),
    clock: v.picklist(['exact', 'seconds', 'durations', 'order']),
    startedAt: ending,
    duration: time,
    outcome: v.picklist(['succeeded', 'failed', 'cut-off']),
    startsLate: v.boolean(),
    operations: v.array(v.object({ ...intent, ...progress })),
    announced: v.optional(v.array(v.object(intent))),
    kept: v.array(instance),
    otherDeployment: FLAG,
    otherRuns: v.optional(INDEX),
    retries: v.optional(v.array(v.object({ file: TEXT, start: time }))),
  });

  return v.object({
    plan: v.nullable(
      v.object({
        tool: v.picklist(['OpenTofu', 'Terraform']),
        program: v.optional(v.picklist(['hcl', 'sdk'])),
        fromSources: FLAG,
        version: v.nullable(TEXT),
        mode: v.picklist(['normal', 'destroy', 'refresh-only']),
        errored: v.boolean(),
        targeted: v.boolean(),
        hasConfiguration: v.boolean(),
        counts: v.object({ ...v.entriesFromList(ACTION.options, INDEX), invoke: v.optional(INDEX, 0) }),
        changedOutputs: v.optional(INDEX),
        madeAt: v.optional(v.number()),
      }),
    ),
    instances: v.array(
      v.object({
        address: TEXT,
        deposed: v.optional(TEXT),
        urn: v.optional(TEXT),
        block,
        moduleAddress: TEXT,
        key: KEY,
        action: ACTION,
        actionReason: v.optional(TEXT),
        rawActions: v.optional(TEXTS),
        createFirst: v.optional(v.boolean()),
        existed: v.boolean(),
        unlisted: FLAG,
        previousAddress: v.optional(TEXT),
        importing: FLAG,
        invocation: v.optional(INDEX),
        invokedBy: v.optional(v.object({ instance, when: v.picklist(['before', 'after']) })),
        vanished: FLAG,
        storedDependencies: v.nullable(indexInto(tables.dependencyLists)),
        arguments: v.array(
          v.object({
            path: TEXT,
            planned: VALUE,
            nested: FLAG,
            origins,
            forces: v.optional(v.boolean()),
            unknownInPreview: FLAG,
            edited: FLAG,
            ignored: FLAG,
            drifted: FLAG,
            guessed: FLAG,
            block: v.optional(v.object({ change: v.picklist(['added', 'removed', 'exchanged']), depth: INDEX })),
            inputs: v.optional(TEXTS),
            observed: OBSERVED,
          }),
        ),
        attributes: byName(
          v.object({
            planned: VALUE,
            configured: v.boolean(),
            inferred: FLAG,
            observed: OBSERVED,
            shape: v.optional(shape),
          }),
        ),
        triggers: origins,
        orderedAfter: origins,
        mayRead: v.optional(v.array(group)),
        observed: v.optional(v.picklist(['changed', 'unchanged', 'not-applied'])),
      }),
    ),
    blocks: v.array(
      v.object({
        address: TEXT,
        kind: v.picklist([
          'resource',
          'data',
          'ephemeral',
          'action',
          'local',
          'variable',
          'output',
          'module',
          'provider',
        ]),
        module: v.nullable(block),
        type: TEXT,
        name: TEXT,
        providerName: TEXT,
        provider: v.nullable(block),
        definedBy: v.picklist(['sources', 'plan', 'none']),
        links: v.array(
          v.object({
            to: block,
            role: v.picklist(['value', 'depends_on', 'repetition', 'trigger', 'condition', 'provisioning', 'hidden']),
            key: KEY,
            inferred: FLAG,
          }),
        ),
        instances: v.array(instance),
        repetition: v.optional(v.picklist(['count', 'for_each'])),
        written: TEXTS,
        readsHiddenLocals: v.optional(TEXTS),
        hasHiddenBlocks: FLAG,
        declaresCreateFirst: v.boolean(),
        deleteBeforeReplace: v.optional(v.boolean()),
        properties: v.optional(byName(TEXT)),
        mayInheritCreateFirst: FLAG,
        preventDestroy: FLAG,
        setsEnabled: FLAG,
        setsDestroy: FLAG,
        hasConditions: FLAG,
        inCheck: FLAG,
        isRemote: FLAG,
        checks: v.optional(v.object({ status: TEXT, instances: v.array(v.object({ address: TEXT, status: TEXT })) })),
      }),
    ),
    groups: v.array(v.pipe(v.array(instance), v.nonEmpty())),
    dependencyLists: v.array(v.array(block)),
    // The catalog describes types, and takes nothing from a plan.
    catalog: byName(v.custom<TypeFacts>((facts) => !typeFacts(facts))),
    replacePaths: byName(TEXTS),
    pulumiState: v.object({
      exported: v.boolean(),
      entries: v.array(
        v.object({
          instance,
          inputs: v.array(v.object({ ...dependency, path: TEXT, nested: FLAG, condemns: v.optional(v.boolean()) })),
          dependencies: v.array(v.object(dependency)),
          replaceWith: v.array(v.object(dependency)),
          trigger: v.picklist(['none', 'saved', 'edited']),
          protect: FLAG,
          retainOnDelete: FLAG,
          deletedWith: v.optional(group),
          pendingReplacement: FLAG,
          unfinished: FLAG,
          tainted: FLAG,
        }),
      ),
      removedModules: v.array(v.object({ address: TEXT, dependencies: v.array(group) })),
    }),
    engineGraph: v.nullable(
      v.object({
        nodes: v.array(
          v.object({ name: TEXT, instance: v.optional(instance), side: v.optional(v.picklist(['apply', 'remove'])) }),
        ),
        edges: v.array(v.tuple([INDEX, INDEX])),
      }),
    ),
    afterState: v.nullable(v.object({ partial: v.boolean(), changedByType: byName(v.boolean()) })),
    // A list that is absent was not recorded, which is not the same as empty.
    names: v.partial(
      v.object({
        mentions: v.array(v.object({ ...pointer, quote, outdated: FLAG, spelling: v.optional(TEXT) })),
        strays: v.array(
          v.object({
            holder: instance,
            argument: TEXT,
            quote,
            type: v.optional(TEXT),
            parent: v.optional(instance),
            near: v.optional(instance),
          }),
        ),
        holds: v.array(v.object({ ...pointer, bare: FLAG })),
        keptNames,
        laterKeptNames: keptNames,
        shifts: v.array(
          v.object({
            argument: TEXT,
            inModule: v.boolean(),
            items: v.array(v.object(move)),
            dropped: v.array(instance),
          }),
        ),
        twins: v.array(v.object({ ...move, unique: TEXTS, differing: v.optional(TEXTS) })),
        guards,
        laterGuards: guards,
        sharedIds: v.array(v.object({ deposed: instance, current: instance })),
      }),
    ),
    recordings: v.partial(
      v.object({
        opentofu: recordedRun,
        pulumi: recordedRun,
        preview: v.object({
          ...logged,
          source: v.picklist(['preview', 'saved plan']),
          operations: v.array(v.object(intent)),
        }),
      }),
    ),
    files: v.array(
      v.object({ name: TEXT, role: v.picklist([...Object.values(ROLES), 'graph']), unused: v.optional(TEXT) }),
    ),
    warnings: TEXTS,
  });
}

function byName<Item extends v.GenericSchema>(item: Item): v.RecordSchema<v.StringSchema<undefined>, Item, undefined> {
  return v.record(v.string(), item);
}

/** A module call lies inside another, never inside itself: walking outwards must end. */
export function modulesNest(blocks: Stack['blocks']): boolean {
  const reachesRoot = new Set<number | null>([null]);
  return blocks.every((_, start) => {
    const path = new Set<number>();
    for (let id: number | null = start; id !== null && !reachesRoot.has(id); id = blocks[id]?.module ?? null) {
      if (path.has(id)) return false;
      path.add(id);
    }
    path.forEach((id) => reachesRoot.add(id));
    return true;
  });
}
