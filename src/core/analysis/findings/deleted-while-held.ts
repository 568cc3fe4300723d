import { at, remember, unique } from '../../base/collections';
import { ASSUMED, KNOWN } from '../../engines/confidence';
import { stepsOf, type Run, type StepIndex } from '../../engines/run';
import { blockAddress, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Hold } from '../../model/names';
import type { Side } from '../../model/settings';
import { precedes } from '../order';
import type { Prediction } from '../predict';
import { isChild, outlivesDelete, traitsAt } from '../traits';
import {
  changesArgument,
  decisionOf,
  effectAt,
  foldCases,
  isSome,
  momentOf,
  runningSides,
  stepPair,
  weakest,
  worst,
  type Effect,
  type FindingFacts,
  type Found,
  type Severity,
  type Some,
} from './finding';
import { keptNameOf } from './kept-name';

/** The service `refuses` the delete, or `resists` it, which is less sure; or the holder `breaks`, `dangles`, or is `swept` away. */
export type Harm = 'refuses' | 'resists' | 'breaks' | 'dangles' | 'swept';

export type HeldResult = Found<'deleted-while-held', HeldCase>;

export interface HeldCase extends Hold {
  sides: Some<Side>;
  harm: Harm;
}

export function findDeletedWhileHeld(prediction: Prediction): HeldResult[] {
  const { model } = prediction;
  const running = runningSides(prediction);
  // By pair, because a provider may keep one pointer in two attributes.
  const cases = new Map<string, HeldCase>();
  model.names().holds.forEach((hold) => {
    if (hold.need === 'loose' || outlivesDelete(model, hold.target)) return;

    const sides = running.filter(
      (side) => isHeldAtDelete(prediction.runs[side], model, hold) && !isToldElsewhere(prediction, side, hold),
    );
    if (!isSome(sides) || traitsAt(model, hold.target).copiedOnUse) return;
    remember(cases, `${hold.holder} ${hold.target}`, () => ({ ...hold, sides, harm: harmOf(model, hold) }));
  });
  const keyOf = ({ target, sides, harm }: HeldCase): string => `${blockAddress(model, target)} ${harm} ${sides.join()}`;
  return foldCases('deleted-while-held', [...cases.values()], keyOf, (group) => assess(prediction, group));
}

/** The holder's delete, or the update that changes the argument. */
export function releasingStep(run: Run, model: Model, { holder, argument }: Hold): StepIndex | null {
  const { action, apply, remove } = at(run.decisions, holder);
  if (action !== 'update') return action === 'forget' ? null : remove;
  return changesArgument(model, { holder, argument }) ? apply : null;
}

/** False when the target stays, or the holder is sure to let go in time. */
function isHeldAtDelete(run: Run, model: Model, hold: Hold): boolean {
  const { remove, action } = at(run.decisions, hold.target);
  if (remove === null || action === 'forget' || at(run.steps, remove).op === 'forget') return false;
  // Its author has said, with deletedWith, that it goes along with its target.
  const own = stepsOf(run, hold.holder).remove;
  if (own?.op === 'delete' && own.skipsProvider) return false;
  const release = releasingStep(run, model, hold);
  return release === null || !precedes(run, release, remove);
}

export function isRacing(run: Run, model: Model, hold: Hold): boolean {
  const { remove } = at(run.decisions, hold.target);
  const release = releasingStep(run, model, hold);
  return remove !== null && release !== null && !precedes(run, remove, release);
}

function harmOf(model: Model, hold: Hold): Harm {
  const { holder, argument, target } = hold;
  const { refusesWhileHeld, refusesWithChildren } = traitsAt(model, target);
  const lives = isChild(model, hold);
  if (traitsAt(model, holder).allowsDeleteOf?.includes(argument)) return lives ? 'swept' : 'dangles';
  if (lives ? refusesWithChildren : refusesWhileHeld) return 'refuses';
  if (traitsAt(model, holder).blocksDeleteOf?.includes(argument)) return 'resists';
  const isRepointed = plannedOf(model, holder).action === 'update' && changesArgument(model, { holder, argument });
  return lives && !isRepointed ? 'swept' : 'breaks';
}

/** A child that is not deleted itself is a stale dependent, and a name that is kept under create-first is a collision. */
function isToldElsewhere(prediction: Prediction, side: Side, hold: Hold): boolean {
  if (decisionOf(prediction, side, hold.holder).remove !== null) return false;
  const { action, createFirst } = decisionOf(prediction, side, hold.target);
  if (action === 'replace' && createFirst && keptNameOf(prediction, hold.target, side)) return true;
  const { model, runs } = prediction;
  return (
    !!isChild(model, hold) &&
    !traitsAt(model, hold.target).refusesWithChildren &&
    releasingStep(runs[side], model, hold) === null
  );
}

function severityOf(prediction: Prediction, { harm, holder, sides: [side] }: HeldCase): Severity {
  if (harm === 'refuses' || harm === 'resists') return 'high';
  return harm === 'breaks' && decisionOf(prediction, side, holder).remove === null ? 'medium' : 'low';
}

/** Plan JSON does not say whether a removed resource was create-first. */
function isOrderGuessed(model: Model, { target, sides }: HeldCase): boolean {
  const { action, createFirst } = plannedOf(model, target);
  return sides.includes('opentofu') && action === 'delete' && createFirst === undefined;
}

function refusalsOf({ model, runs }: Prediction, hold: HeldCase): Effect[] {
  if (hold.harm !== 'refuses' && hold.harm !== 'resists') return [];
  return hold.sides.flatMap((side) => {
    const chance = isRacing(runs[side], model, hold) ? 'race' : hold.harm === 'resists' ? 'unproven' : undefined;
    return effectAt(side, at(runs[side].decisions, hold.target).remove, 'fails', hold.target, chance);
  });
}

function assess(prediction: Prediction, cases: Some<HeldCase>): FindingFacts {
  const { model } = prediction;
  const [first] = cases;
  const run = prediction.runs[first.sides[0]];
  const removal = at(run.decisions, first.target).remove;
  return {
    severity: worst(cases.map((one) => severityOf(prediction, one))),
    sides: first.sides,
    instances: unique(cases.map(({ holder }) => holder)),
    causedBy: unique(cases.map(({ target }) => target)),
    moment: momentOf(prediction, first.sides[0], removal),
    effects: cases.flatMap((one) => refusalsOf(prediction, one)),
    unluckyOrder: isRacing(run, model, first) ? stepPair(run, removal, releasingStep(run, model, first)) : undefined,
    ...weakest([
      first.harm !== 'refuses' || isOrderGuessed(model, first) ? ASSUMED : KNOWN,
      at(run.decisions, first.target),
      // A holder that lets go too late would hold on all the more if its step did nothing.
      releasingStep(run, model, first) === null ? at(run.decisions, first.holder) : KNOWN,
    ]),
  };
}
