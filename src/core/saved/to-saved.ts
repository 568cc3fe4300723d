/** From the model to the saved format. No string gets through without the redactor's say. */
import type { InstanceKey } from '../base/address';
import { at } from '../base/collections';
import { argumentEditOf, plannedOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { NameFacts } from '../model/names';
import type { RecordedPreview, RecordedRun } from '../model/recordings';
import type { Block, InstanceId, Origin } from '../model/stack';
import { exactly } from './exactly';
import { ROLES, type Safe, type SavedModel } from './model-schema';

/** What to do with each kind of text in a model. */
export interface Redactor {
  /** Written in the configuration or by the engine, and never taken from a value. */
  name(text: string): Safe;
  key(text: string): Safe;
  /** It may hold instance keys. */
  address(text: string): Safe;
  /** It may hold the keys of a map. */
  path(text: string): Safe;
  /** A file's name, or a message about a file. */
  text(text: string): Safe;
  /** Copied from a value or a log. Undefined drops it. */
  quote(text: string): Safe | undefined;
}

type Saved<Part extends keyof SavedModel> = SavedModel[Part];

function ifSet<T, Out>(value: T | undefined, convert: (value: T) => Out): Out | undefined {
  return value === undefined ? undefined : convert(value);
}

function savedKey(key: InstanceKey | undefined, redact: Redactor): Safe | number | undefined {
  return typeof key === 'string' ? redact.key(key) : key;
}

function savedInstance(model: Model, id: InstanceId, redact: Redactor): Saved<'instances'>[number] {
  const instance = at(model.instances, id);
  const { guesses: _ownPlanner, ...planned } = plannedOf(model, id);
  const origins = (all: Origin[]): Saved<'instances'>[number]['triggers'] =>
    exactly<Saved<'instances'>[number]['triggers']>()(
      all.map((one) => ({ ...one, attribute: one.attribute === null ? null : redact.path(one.attribute) })),
    );
  const attributes = Object.entries(instance.attributes).map(([name, attribute]) => {
    const { shape } = attribute;
    const saved = { ...attribute, planned: 'same' as const, observed: undefined, ...planned.attributes.get(name) };
    return [
      redact.path(name),
      { ...saved, shape: shape && { ...shape, builtFrom: shape.builtFrom.map(redact.path) } },
    ] as const;
  });
  return exactly<Saved<'instances'>[number]>()({
    ...instance,
    ...planned,
    address: redact.address(instance.address),
    deposed: ifSet(instance.deposed, redact.name),
    urn: ifSet(instance.urn, redact.address),
    moduleAddress: redact.address(instance.moduleAddress),
    key: savedKey(instance.key, redact),
    previousAddress: ifSet(instance.previousAddress, redact.address),
    actionReason: ifSet(planned.actionReason, redact.name),
    rawActions: planned.rawActions?.map(redact.name),
    unlisted: model.unlisted.has(id) || undefined,
    vanished: model.change.instances.get(id)?.presence === 'vanished' || undefined,
    arguments: instance.arguments.map((argument) => {
      const {
        rewritten,
        inputs,
        unknown: _onlyInExperiments,
        ...rest
      } = {
        ...argument,
        ...planned.arguments.get(argument.path),
        ...argumentEditOf(model, id, argument.path),
      };
      return {
        planned: 'same' as const,
        ...rest,
        path: redact.path(argument.path),
        origins: origins(argument.origins),
        edited: rewritten,
        inputs: inputs?.map(redact.name),
      };
    }),
    attributes: Object.fromEntries(attributes),
    triggers: origins(instance.triggers),
    orderedAfter: origins(instance.orderedAfter),
  });
}

function savedBlock({ checks, ...block }: Block, redact: Redactor): Saved<'blocks'>[number] {
  return exactly<Saved<'blocks'>[number]>()({
    ...block,
    address: redact.name(block.address),
    type: redact.name(block.type),
    name: redact.name(block.name),
    providerName: redact.name(block.providerName),
    links: block.links.map((link) => ({ ...link, key: savedKey(link.key, redact) })),
    written: block.written.map(redact.name),
    properties:
      block.properties &&
      Object.fromEntries(
        Object.entries(block.properties).map(([path, property]) => [redact.path(path), redact.path(property)] as const),
      ),
    readsHiddenLocals: block.readsHiddenLocals?.map(redact.path),
    checks: checks && {
      status: redact.name(checks.status),
      instances: checks.instances.map(({ address, status }) => ({
        address: redact.address(address),
        status: redact.name(status),
      })),
    },
  });
}

export function savedNames({ names, notRecorded }: Model, redact: Redactor): Saved<'names'> {
  const quote = (fact: { quote?: string }): Safe | undefined => ifSet(fact.quote, redact.quote);
  const keptNames = (kind: 'keptNames' | 'laterKeptNames'): Saved<'names'>['keptNames'] =>
    recorded(kind)?.map((one) => ({
      ...one,
      quote: quote(one),
      unique: one.unique.map(redact.name),
      undecided: one.undecided?.map(redact.name),
    }));
  const guards = (kind: 'guards' | 'laterGuards'): Saved<'names'>['guards'] =>
    recorded(kind)?.map((one) => ({
      ...one,
      argument: ifSet(one.argument, redact.name),
      copy: ifSet(one.copy, redact.name),
    }));
  const recorded = <Kind extends keyof NameFacts>(kind: Kind): NameFacts[Kind] | undefined =>
    notRecorded.includes(kind) ? undefined : names()[kind];
  return exactly<Saved<'names'>>()({
    mentions: recorded('mentions')?.map((one) => ({
      ...one,
      argument: redact.path(one.argument),
      quote: quote(one),
      spelling: ifSet(one.spelling, redact.name),
    })),
    strays: recorded('dangling')?.map((one) => ({
      ...one,
      argument: redact.path(one.argument),
      quote: quote(one),
      type: ifSet(one.type, redact.name),
    })),
    holds: recorded('holds')?.map((one) => ({ ...one, argument: redact.path(one.argument) })),
    keptNames: keptNames('keptNames'),
    laterKeptNames: keptNames('laterKeptNames'),
    shifts: recorded('shifts')?.map((one) => ({
      ...one,
      argument: redact.path(one.argument),
      items: one.items.map((item) => ({ ...item, quote: quote(item) })),
    })),
    twins: recorded('renames')?.map((one) => ({
      ...one,
      quote: quote(one),
      unique: one.unique.map(redact.name),
      differing: one.differing?.map(redact.name),
    })),
    guards: guards('guards'),
    laterGuards: guards('laterGuards'),
    sharedIds: recorded('sharedIds'),
  } satisfies Record<keyof Saved<'names'>, unknown>);
}

export type SavedInputs = Pick<SavedModel, 'recordings' | 'files' | 'warnings'>;

/** What is known of the given files. */
export function savedInputs({ recordings, files, warnings }: Model, redact: Redactor): SavedInputs {
  const logged = <Log extends RecordedRun | RecordedPreview>({ unmatched, ...log }: Log) => ({
    ...log,
    file: redact.text(log.file),
    errors: log.errors.map(({ text, ...error }) => ({ ...error, text: redact.quote(text) ?? redact.name('') })),
    strangers: unmatched.map(redact.address),
  });
  const run = (log: RecordedRun): Saved<'recordings'>['opentofu'] => {
    const { status, tool, ...rest } = logged(log);
    return exactly<Saved<'recordings'>['opentofu']>()({
      ...rest,
      outcome: status,
      retries: log.retries?.map(({ file, start }) => ({ file: redact.text(file), start })),
      tool: tool === null ? null : redact.name(tool),
    });
  };
  return exactly<SavedInputs>()({
    recordings: {
      opentofu: ifSet(recordings.opentofu, run),
      pulumi: ifSet(recordings.pulumi, run),
      preview: ifSet(recordings.preview, logged),
    },
    files: files.map(({ kind, ...file }) => ({
      ...file,
      name: redact.text(file.name),
      role: ROLES[kind],
      unused: ifSet(file.unused, redact.text),
    })),
    warnings: warnings.map(redact.text),
  });
}

export function toSaved(model: Model, redact: Redactor): SavedModel {
  // These are saved with each instance, or follow from what is.
  const {
    change: _change,
    planned: _planned,
    unlisted: _unlisted,
    updatePaths: _paths,
    notRecorded: _lacking,
    ...rest
  } = model;
  const { plan, pulumiState, engineGraph, afterState } = model;
  return exactly<SavedModel>()({
    ...rest,
    ...savedInputs(model, redact),
    plan: plan && { ...plan, version: plan.version === null ? null : redact.name(plan.version) },
    instances: model.instances.map((_, id) => savedInstance(model, id, redact)),
    blocks: model.blocks.map((block) => savedBlock(block, redact)),
    groups: [...model.groups],
    dependencyLists: [...model.dependencyLists],
    replacePaths: Object.fromEntries(
      Object.entries(model.replacePaths).map(([type, paths]) => [type, paths.map(redact.path)]),
    ),
    pulumiState: {
      ...pulumiState,
      entries: pulumiState.entries.map((entry) => ({
        ...entry,
        inputs: entry.inputs.map((input) => ({ ...input, path: redact.path(input.path) })),
      })),
      removedModules: pulumiState.removedModules.map((module) => ({
        ...module,
        address: redact.address(module.address),
      })),
    },
    engineGraph: engineGraph && {
      ...engineGraph,
      nodes: engineGraph.nodes.map((node) => ({ ...node, name: redact.address(node.name) })),
    },
    afterState,
    names: savedNames(model, redact),
  });
}
