import { at, perObject, unique } from '../base/collections';
import type { Question, SettlingFile } from '../engines/assumptions';
import type { Run, Wait } from '../engines/run';
import { BlockGraph, isHiddenLocal } from '../model/block-graph';
import { blockOf, originsOf, plannedOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { PlannedAction } from '../model/plan';
import type { BlockId, InstanceId } from '../model/stack';
import { changingInstances } from './causes';
import type { GuessResult } from './guesses';
import type { Prediction } from './predict';
import { hasUnreadGuards } from './traits';

/** Something that these inputs do not reveal about this plan, and which file would. */
export interface UncertaintyResult {
  id:
    | 'no-configuration'
    | 'no-export'
    | 'targeted'
    | 'unknown-values'
    | 'forcing'
    | 'inferred-references'
    | 'hidden-locals'
    | 'hidden-actions'
    | 'may-change'
    | 'unevaluated'
    | 'guessed-edits'
    | 'hidden-edits'
    | 'inherited-create-first'
    | 'lifecycle'
    | 'stored-create-first'
    | 'races'
    | 'delete-order'
    | 'not-recorded';
  instances: InstanceId[];
  settledBy?: SettlingFile;
}

/** Whether the files leave out something that could order two steps. */
export function hidesOrder(prediction: Prediction): boolean {
  const { model, asked } = prediction;
  if (model.engineGraph) return false;
  return (
    !model.plan?.hasConfiguration ||
    [...asked.values()].some(({ kind }) => kind === 'stored-create-first' || kind === 'inherited-create-first') ||
    changingInstances(prediction).some((id) => hasHiddenReferences(model, id) || isHiddenAction(model, id))
  );
}

/** What has no object yet has no stored dependencies to make up for them. */
function hasHiddenReferences(model: Model, id: InstanceId): boolean {
  const { action } = plannedOf(model, id);
  const { hasHiddenBlocks, hasConditions, definedBy } = blockOf(model, id);
  return (
    (action === 'create' || action === 'read') &&
    (hasHiddenBlocks ||
      (hasConditions && definedBy === 'plan') ||
      isBehindHiddenLocal(model)(at(model.instances, id).block))
  );
}

function isHiddenAction(model: Model, id: InstanceId): boolean {
  return !!at(model.instances, id).invokedBy && blockOf(model, id).definedBy !== 'sources';
}

/** Such a local may lie behind a module's variable, or behind the module's `count`. */
const isBehindHiddenLocal = perObject(({ blocks }: Model) => {
  const graph = new BlockGraph(blocks);
  const isBehind = new Uint8Array(graph.size);
  // A resource's own stored dependencies show what lies behind it.
  const passesOn = (node: number): boolean => isBehind[node] === 1 && !blocks[node]?.type;
  for (const node of graph.components().order) {
    const block = blocks[node];
    if ((block && isHiddenLocal(block)) || graph.waitsOf(node).some(passesOn)) isBehind[node] = 1;
  }
  return (block: BlockId): boolean => isBehind[block] === 1;
});

export function listUncertainties(prediction: Prediction, guesses: GuessResult[]): UncertaintyResult[] {
  const { model, runs } = prediction;
  const changing = changingInstances(prediction);
  const planned = (action: PlannedAction): InstanceId[] =>
    changing.filter((id) => plannedOf(model, id).action === action);
  const subjectsOf = (kind: Question['kind']): InstanceId[] =>
    unique(guesses.flatMap((guess) => (guess.kind === kind ? [...guess.subjects] : [])));
  const hasInferredOrigin = (id: InstanceId): boolean =>
    originsOf(at(model.instances, id)).some(({ inferred }) => inferred);
  const lacksFacts = (id: InstanceId): boolean =>
    model.notRecorded.some((kind) =>
      kind === 'guards'
        ? hasUnreadGuards(model, id)
        : !kind.startsWith('later') && (kind !== 'sharedIds' || at(model.instances, id).deposed !== undefined),
    );
  const inferred = changing.filter(hasInferredOrigin);
  const hasSource = (id: InstanceId): boolean => blockOf(model, id).definedBy === 'sources';
  // Only a real plan says what forces. An experiment edits no expression.
  const isSparedUnseen = (id: InstanceId): boolean =>
    prediction.sides.includes('pulumi') &&
    blockOf(model, id).definedBy === 'plan' &&
    at(runs.pulumi.decisions, id).action !== 'replace' &&
    [...plannedOf(model, id).arguments.values()].some(({ forces, observed }) => forces && !observed);
  const mayChange = sparedOnAGuess(model);
  const racing = prediction.sides.includes('pulumi') ? racingDeletes(runs.pulumi) : [];

  const program = model.plan?.program;
  const isPartial = program && !model.pulumiState.exported;
  const all: UncertaintyResult[] = [
    { id: 'not-recorded', instances: changing.filter(lacksFacts) },
    {
      id: 'no-configuration',
      instances: model.plan?.hasConfiguration ? [] : changing,
      settledBy: program ? 'pulumi-state' : 'binary-plan',
    },
    {
      id: 'no-export',
      instances: isPartial ? changing.filter((id) => blockOf(model, id).deleteBeforeReplace) : [],
      settledBy: 'pulumi-state',
    },
    { id: 'targeted', instances: model.plan?.targeted ? changing : [] },
    {
      id: 'unknown-values',
      instances: guesses.some(({ settledBy }) => settledBy === 'state-after') ? subjectsOf('same-value') : [],
      settledBy: 'state-after',
    },
    { id: 'forcing', instances: subjectsOf('forcing'), settledBy: 'catalog' },
    { id: 'may-change', instances: mayChange, settledBy: mayChange.every(hasSource) ? undefined : 'binary-plan' },
    { id: 'inferred-references', instances: inferred.filter((id) => !hasSource(id)), settledBy: 'binary-plan' },
    { id: 'unevaluated', instances: inferred.filter(hasSource) },
    {
      id: 'guessed-edits',
      instances: changing.filter((id) =>
        [...(model.change.instances.get(id)?.arguments?.values() ?? [])].some(({ guessed }) => guessed),
      ),
    },
    { id: 'hidden-edits', instances: planned('replace').filter(isSparedUnseen), settledBy: 'binary-plan' },
    { id: 'inherited-create-first', instances: subjectsOf('inherited-create-first'), settledBy: 'binary-plan' },
    {
      id: 'hidden-locals',
      instances: changing.filter((id) => hasHiddenReferences(model, id)),
      settledBy: 'binary-plan',
    },
    { id: 'hidden-actions', instances: changing.filter((id) => isHiddenAction(model, id)), settledBy: 'binary-plan' },
    {
      id: 'lifecycle',
      instances: planned('replace').filter((id) => blockOf(model, id).definedBy === 'plan'),
      settledBy: 'binary-plan',
    },
    { id: 'stored-create-first', instances: subjectsOf('stored-create-first'), settledBy: 'binary-plan' },
    model.pulumiState.exported || model.plan?.fromSources
      ? { id: 'races', instances: racing }
      : { id: 'delete-order', instances: racing, settledBy: 'pulumi-state' },
  ];
  return all.filter(({ instances, settledBy }) => instances.length && !(program && settledBy === 'binary-plan'));
}

function racingDeletes({ steps }: Run): InstanceId[] {
  const isRace = ({ on, rule, certainty }: Wait): boolean =>
    certainty === 'chance' && (rule === 'delete-waves' || (rule === 'condemned-chain' && at(steps, on).op !== 'join'));
  return unique(steps.flatMap(({ instance, waits }) => (instance !== null && waits.some(isRace) ? instance : [])));
}

/** The resources that our own planner leaves unchanged, though the files do not show that it should. */
export function sparedOnAGuess(model: Model): InstanceId[] {
  return [...model.planned.keys()].filter((id) => {
    const { action, guesses } = plannedOf(model, id);
    return action === 'no-op' && guesses && blockOf(model, id).kind === 'resource';
  });
}
