/** Says what an edit does, and where it has to be made. */
import type { FixResult } from '../analysis/fixes/trial';
import type { Results } from '../analysis/results';
import { traitsAt } from '../analysis/traits';
import { at, groupBy, unique } from '../base/collections';
import { capitalise, listInWords, plural } from '../base/words';
import { flagsOf } from '../model/edit-flags';
import { findInstances, speaksPulumi } from '../model/lookup';
import type { Model } from '../model/model';
import type { ConfigEdit } from '../model/settings';
import type { Block, InstanceId } from '../model/stack';
import { failedStepInWords } from './consequences';
import { describeFinding } from './findings';
import { editedBlock, hclOf, languageOf, type Language } from './hcl';
import { subjectsInWords } from './nouns';
import { optionInWords } from './resource-options';

/** A report tries fixes unasked only up to this many resources. */
export const MOST_RESOURCES_TRIED = 1000;

export interface Fix {
  text: string;
  hcl: string;
  language: Language;
  /** These try exactly that HCL. */
  flags: string[];
  edits: ConfigEdit[];
}

const IMPERATIVES: Record<ConfigEdit['kind'], (edit: ConfigEdit) => string> = {
  'create-first': ({ address }) => `set create_before_destroy on ${address}`,
  'delete-first': ({ address }) => `turn off create_before_destroy on ${address}`,
  'ignore-changes': ({ address, argument }) => `ignore changes to ${argument} of ${address}`,
  'replace-triggered-by': ({ address, target }) => `replace ${address} whenever ${target} is replaced`,
  'depends-on': ({ address, target }) => `make ${address} depend on ${target}`,
  'drop-depends-on': ({ address }) => `remove depends_on from ${address}`,
  'read-from': ({ address, argument, target }) => `take ${argument} of ${address} from ${target}`,
  'generate-name': ({ address }) => `let the provider generate the name of ${address}`,
  moved: ({ address, target }) => `move ${address} to ${target}`,
  change: ({ address, argument }) => `change ${argument} of ${address}`,
  protect: ({ address }) => `protect ${address} on Pulumi`,
  'retain-on-delete': ({ address }) => `have Pulumi keep the old object of ${address}`,
  'replace-on-changes': ({ address, argument }) => `have Pulumi replace ${address} when ${argument} changes`,
};

const GUESSED_KEYS =
  'The keys are guessed from the objects’ names. Make each the key that your for_each gives, or its object is destroyed; the next plan must show moves in place of these replacements.';

const WITHIN_EXPRESSION = 'If its expression holds more, change only the reference.';

/** The model does not hold the expression around a reference, so the HCL cannot show it. */
function swapsReference(model: Model, { kind, address, argument }: ConfigEdit): boolean {
  const readsSomething = (id: InstanceId): boolean =>
    at(model.instances, id).arguments.some(({ path, origins }) => path === argument && origins.length > 0);
  return kind === 'read-from' && findInstances(model, address).some(readsSomething);
}

/** From an index to a key that no resource has yet. */
function isRekeying(model: Model, { kind, address, target = '' }: ConfigEdit): boolean {
  return kind === 'moved' && /\["?\d+"?\]$/.test(address) && findInstances(model, target).length === 0;
}

/** "Set create_before_destroy on a and b." */
export function editsInWords(model: Model, edits: readonly ConfigEdit[]): string {
  if (speaksPulumi(model)) return `${capitalise(listInWords(edits.map((edit) => optionInWords(model, edit))))}.`;
  const clauses = Array.from(
    groupBy(edits, ({ kind }) => kind),
    ([kind, alike]) => {
      const first = at(alike, 0);
      if (isRekeying(model, first)) return 'use for_each in place of count, and move each item to its key';
      if (kind === 'moved' && alike.length > 1) return `add ${plural(alike.length, 'moved block')}`;
      const hasParts = first.argument !== undefined || first.target !== undefined;
      return hasParts
        ? listInWords(alike.map(IMPERATIVES[kind]))
        : IMPERATIVES[kind]({ kind, address: listInWords(alike.map(({ address }) => address)) });
    },
  );
  return `${capitalise(clauses.join(', and '))}.`;
}

/** The outermost module around a block that comes from a registry or a repository. */
function remoteModuleOf({ blocks }: Model, block: Block | undefined): Block | undefined {
  let remote: Block | undefined;
  for (let call = blocks[block?.module ?? -1]; call; call = blocks[call.module ?? -1]) if (call.isRemote) remote = call;
  return remote;
}

function forCaller(model: Model, edits: ConfigEdit[]): string[] {
  return edits.flatMap((edit) => {
    const call = edit.kind === 'moved' ? undefined : remoteModuleOf(model, editedBlock(model, edit));
    if (!call) return [];
    const [id] = findInstances(model, edit.address);
    const wanted =
      edit.kind === 'generate-name' && id !== undefined
        ? traitsAt(model, id).generatedName
        : (edit.argument ?? (edit.kind.endsWith('first') ? 'create_before_destroy' : undefined));
    const inputs = model.blocks.filter(
      ({ kind, module }) => kind === 'variable' && model.blocks[module ?? -1] === call,
    );
    const input =
      wanted === undefined
        ? undefined
        : (inputs.find(({ name }) => name === wanted) ?? inputs.find(({ name }) => name.endsWith(`_${wanted}`)));
    const instead = input
      ? `see whether its ${input.name} input does the same, or fork it`
      : 'fork it, or manage this resource outside it';
    return `That block is in ${call.address}, which is someone else’s module: ${instead}.`;
  });
}

const CAUTIONS: Partial<Record<ConfigEdit['kind'], string>> = {
  'ignore-changes': 'A real change to it will be ignored too.',
  'retain-on-delete':
    'Run that edit on its own first. The old object then leaves the stack, and is yours to move the data from.',
  'drop-depends-on': 'Pass in as arguments whatever must exist first.',
  'generate-name': 'The name changes, so nothing may spell it out.',
};

export function describeFix({ model }: Results, { edits, costs, tried }: FixResult): Fix {
  const gone = unique(costs.flatMap((cost) => (cost.kind === 'outage' ? cost.instances : [])));
  const others = costs.filter(({ kind, severity }) => kind !== 'outage' && severity !== 'low');
  const spread = unique(costs.flatMap((cost) => (cost.kind === 'inherited-create-first' ? cost.instances : [])));
  const failing = tried.sides.map((side) => tried.consequences()[side]).find(({ failures }) => failures.length > 0);
  return describeEdits(model, edits, [
    ...(failing ? [`The apply would still fail, ${failedStepInWords(tried.model, failing)}.`] : []),
    ...(gone.length ? [`Expect downtime for ${subjectsInWords(model, gone)}.`] : []),
    ...(spread.length ? [`create_before_destroy then spreads to ${subjectsInWords(model, spread)}.`] : []),
    ...others.flatMap((cost) =>
      cost.kind === 'inherited-create-first' ? [] : `It brings a milder risk: ${describeFinding(tried, cost).title}.`,
    ),
  ]);
}

/** `costs` are sentences. */
export function describeEdits(model: Model, edits: ConfigEdit[], costs: string[]): Fix {
  const cautions = edits.flatMap(({ kind }) => CAUTIONS[kind] ?? []);
  // Pulumi decides what goes along with a replacement from the last run's state.
  const isSaved =
    model.plan?.program &&
    edits.some(({ kind }) => ['ignore-changes', 'replace-on-changes', 'read-from'].includes(kind));
  const sentences = [
    editsInWords(model, edits),
    ...cautions,
    ...(edits.some((edit) => isRekeying(model, edit)) ? [GUESSED_KEYS] : []),
    ...(edits.some((edit) => swapsReference(model, edit)) ? [WITHIN_EXPRESSION] : []),
    ...(isSaved ? ['Run that edit on its own first.'] : []),
    ...costs,
    ...forCaller(model, edits),
  ];
  return {
    text: unique(sentences).join(' '),
    hcl: hclOf(model, edits),
    language: languageOf(model),
    flags: edits.flatMap(flagsOf),
    edits,
  };
}
