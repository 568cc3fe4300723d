import { at, perObject, remember, unique } from '../base/collections';
import { reach } from '../base/graph';
import type { Question, SettlingFile } from '../engines/assumptions';
import type { Run, Wait } from '../engines/run';
import { isHiddenLocal } from '../model/block-graph';
import { blockOf, originsOf, plannedOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { PlannedAction } from '../model/plan';
import type { BlockId, InstanceId, Link } from '../model/stack';
import { changingInstances } from './causes';
import type { GuessResult } from './guesses';
import type { Prediction } from './predict';
import { hasUnreadGuards } from './traits';

/** Something that these inputs do not reveal about this plan, and which file would. */
export interface UncertaintyResult {
  id:
    | 'no-configuration'
    | 'targeted'
    | 'unknown-values'
    | 'forcing'
    | 'inferred-references'
    | 'hidden-locals'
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
  const isUnordered = (id: InstanceId): boolean =>
    plannedOf(model, id).action === 'create' && isBehindHiddenLocal(model)(at(model.instances, id).block);
  return (
    !model.plan?.hasConfiguration ||
    [...asked.values()].some(({ kind }) => kind === 'stored-create-first') ||
    changingInstances(prediction).some(isUnordered)
  );
}

/** A new resource has no stored dependencies to show what such a local reads, even through a module's variable. */
const isBehindHiddenLocal = perObject(({ blocks }: Model) => {
  const passedOn = ({ to }: Link): BlockId[] => (at(blocks, to).type ? [] : [to]);
  const answers = new Map<BlockId, boolean>();
  return (block: BlockId): boolean =>
    remember(answers, block, () =>
      [...reach([block], (id) => at(blocks, id).links.flatMap(passedOn))].some((id) => isHiddenLocal(at(blocks, id))),
    );
});

export function listUncertainties(prediction: Prediction, guesses: GuessResult[]): UncertaintyResult[] {
  const { model, runs } = prediction;
  const changing = changingInstances(prediction);
  const planned = (action: PlannedAction): InstanceId[] =>
    changing.filter((id) => plannedOf(model, id).action === action);
  const subjectsOf = (kind: Question['kind']): InstanceId[] =>
    unique(guesses.flatMap((guess) => (guess.kind === kind ? [...guess.subjects] : [])));
  const readsHiddenLocal = (id: InstanceId): boolean => isBehindHiddenLocal(model)(at(model.instances, id).block);
  const hasInferredOrigin = (id: InstanceId): boolean =>
    originsOf(at(model.instances, id)).some(({ inferred }) => inferred);
  const lacksFacts = (id: InstanceId): boolean =>
    model.notRecorded.some((kind) =>
      kind === 'guards'
        ? hasUnreadGuards(model, id)
        : kind !== 'sharedIds' || at(model.instances, id).deposed !== undefined,
    );
  const racing = prediction.sides.includes('pulumi') ? racingDeletes(runs.pulumi) : [];

  const all: UncertaintyResult[] = [
    { id: 'not-recorded', instances: changing.filter(lacksFacts) },
    { id: 'no-configuration', instances: model.plan?.hasConfiguration ? [] : changing, settledBy: 'binary-plan' },
    { id: 'targeted', instances: model.plan?.targeted ? changing : [] },
    {
      id: 'unknown-values',
      instances: guesses.some(({ settledBy }) => settledBy === 'state-after') ? subjectsOf('same-value') : [],
      settledBy: 'state-after',
    },
    { id: 'forcing', instances: subjectsOf('forcing'), settledBy: 'catalog' },
    { id: 'inferred-references', instances: changing.filter(hasInferredOrigin), settledBy: 'binary-plan' },
    { id: 'hidden-locals', instances: planned('create').filter(readsHiddenLocal), settledBy: 'binary-plan' },
    {
      id: 'lifecycle',
      instances: planned('replace').filter((id) => blockOf(model, id).definedBy === 'plan'),
      settledBy: 'binary-plan',
    },
    { id: 'stored-create-first', instances: subjectsOf('stored-create-first'), settledBy: 'binary-plan' },
    model.pulumiState.exported
      ? { id: 'races', instances: racing }
      : { id: 'delete-order', instances: racing, settledBy: 'pulumi-state' },
  ];
  return all.filter(({ instances }) => instances.length);
}

function racingDeletes({ steps }: Run): InstanceId[] {
  const isRace = ({ on, rule, certainty }: Wait): boolean =>
    certainty === 'chance' && (rule === 'delete-waves' || (rule === 'condemned-chain' && at(steps, on).op !== 'join'));
  return unique(steps.flatMap(({ instance, waits }) => (instance !== null && waits.some(isRace) ? instance : [])));
}
