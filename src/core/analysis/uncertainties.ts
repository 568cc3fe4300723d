import { at, unique } from '../base/collections';
import type { Question, SettlingFile } from '../engines/assumptions';
import type { Run, Wait } from '../engines/run';
import { isHiddenLocal } from '../model/block-graph';
import { blockOf, originsOf, plannedOf } from '../model/lookup';
import type { PlannedAction } from '../model/plan';
import type { InstanceId } from '../model/stack';
import { changingInstances } from './causes';
import type { GuessResult } from './guesses';
import type { Prediction } from './predict';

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

export function listUncertainties(prediction: Prediction, guesses: GuessResult[]): UncertaintyResult[] {
  const { model, runs } = prediction;
  const changing = changingInstances(prediction);
  const planned = (action: PlannedAction): InstanceId[] =>
    changing.filter((id) => plannedOf(model, id).action === action);
  const subjectsOf = (kind: Question['kind']): InstanceId[] =>
    unique(guesses.flatMap((guess) => (guess.kind === kind ? [...guess.subjects] : [])));
  const readsHiddenLocal = (id: InstanceId): boolean =>
    blockOf(model, id).links.some(({ to }) => isHiddenLocal(at(model.blocks, to)));
  const hasInferredOrigin = (id: InstanceId): boolean =>
    originsOf(at(model.instances, id)).some(({ inferred }) => inferred);
  const racing = racingDeletes(runs.pulumi);
  const all: UncertaintyResult[] = [
    { id: 'not-recorded', instances: model.notRecorded.length ? changing : [] },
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
