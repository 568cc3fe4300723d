import type { Side } from '../../model/settings';
import type { Consequences } from '../consequences';
import { ownSides, type Prediction } from '../predict';
import { findCycles } from './cycle';
import { findDataLoss } from './data-loss';
import { findDeferredReads } from './deferred-read';
import { findRefusedDeletes } from './delete-refused';
import { findDeletedWhileHeld } from './deleted-while-held';
import { findDeposed } from './deposed';
import { SEVERITIES, type Effect, type FindingFacts } from './finding';
import { findBypassedGuards } from './guard-bypassed';
import { findIndexShifts } from './index-shift';
import { findInheritedCreateFirst } from './inherited-create-first';
import { findMissingEdges } from './missing-edge';
import { findNameCollisions } from './name-collision';
import { findOutages } from './outage';
import { findSameObjectsTwice } from './same-object-twice';
import { findStaleDependents } from './stale-dependent';
import { findUndeclaredTargets } from './undeclared-target';

/** These look at the run in which every step succeeds. Their effects decide the consequences. */
const HAZARD_FINDERS = [
  findCycles,
  findBypassedGuards,
  findRefusedDeletes,
  findNameCollisions,
  findIndexShifts,
  findSameObjectsTwice,
  findDeferredReads,
  findMissingEdges,
  findUndeclaredTargets,
  findDeletedWhileHeld,
  findStaleDependents,
  findDeposed,
  findInheritedCreateFirst,
];

/** These read the consequences. */
const HARM_FINDERS = [findDataLoss, findOutages];

export type Hazard = ReturnType<(typeof HAZARD_FINDERS)[number]>[number];
export type FindingResult = Hazard | ReturnType<(typeof HARM_FINDERS)[number]>[number];

const widestFirst = (a: FindingFacts, b: FindingFacts): number => b.instances.length - a.instances.length;

export function findHazards(prediction: Prediction): Hazard[] {
  const isShown = ({ side }: Effect): boolean => prediction.sides.includes(side);
  return HAZARD_FINDERS.flatMap((find): Hazard[] => find(prediction).toSorted(widestFirst))
    .filter(({ sides }) => sides.some((side) => prediction.sides.includes(side)))
    .map((hazard) => {
      const effects = hazard.effects?.filter(isShown) ?? [];
      return { ...hazard, effects, ...(effects.some(({ chance }) => !chance) && { severity: 'high' as const }) };
    });
}

/** Lost data, then a failed apply, then something silently missing, then what may come to those, then an outage. */
function harmRank({ kind, effects = [] }: FindingResult): number {
  const due = effects.filter(({ chance }) => !chance);
  const ranks = [
    kind === 'data-loss',
    kind === 'cycle' || due.some((effect) => effect.kind !== 'removes'),
    due.length > 0,
    kind !== 'outage' && kind !== 'inherited-create-first',
    true,
  ];
  return ranks.indexOf(true);
}

/** Every finding, the worst first. Of two alike, the one that strikes the engine which wrote the plan leads. */
export function findAll(
  prediction: Prediction,
  hazards: Hazard[],
  consequences: Record<Side, Consequences>,
): FindingResult[] {
  const harms = HARM_FINDERS.flatMap((find): FindingResult[] => find(prediction, consequences).toSorted(widestFirst));
  const rankOf = (one: FindingResult): number =>
    SEVERITIES.indexOf(one.severity) * 10 + harmRank(one) * 2 + Number(!one.sides.includes('opentofu'));
  const isOwn = ({ sides, kind }: FindingResult): boolean =>
    ownSides(prediction).some((side) => sides.includes(side)) &&
    // Pulumi's files do not say which block declares create_before_destroy.
    (kind !== 'inherited-create-first' || !prediction.model.plan?.program);
  return [...hazards, ...harms].filter(isOwn).toSorted((a, b) => rankOf(a) - rankOf(b));
}
