import type { Prediction } from '../predict';
import { findCycles } from './cycle';
import { findDeferredReads } from './deferred-read';
import { findDeletedWhileHeld } from './deleted-while-held';
import { findDeposed } from './deposed';
import { SEVERITIES, type FindingFacts } from './finding';
import { findBypassedGuards } from './guard-bypassed';
import { findIndexShifts } from './index-shift';
import { findInheritedCreateFirst } from './inherited-create-first';
import { findMissingEdges } from './missing-edge';
import { findNameCollisions } from './name-collision';
import { findOutages } from './outage';
import { findSameObjectsTwice } from './same-object-twice';
import { findStaleDependents } from './stale-dependent';
import { findUndeclaredTargets } from './undeclared-target';

/** Within a rank, findings keep this order: what stops the apply, then causes, then their effects. */
const FINDERS = [
  findCycles,
  findBypassedGuards,
  findNameCollisions,
  findIndexShifts,
  findSameObjectsTwice,
  findDeferredReads,
  findMissingEdges,
  findUndeclaredTargets,
  findDeletedWhileHeld,
  findOutages,
  findStaleDependents,
  findDeposed,
  findInheritedCreateFirst,
];

export type FindingResult = ReturnType<(typeof FINDERS)[number]>[number];

/** Of two that are equally severe, the one that strikes the engine which wrote the plan comes first. */
function rankOf({ severity, sides }: FindingFacts): number {
  return SEVERITIES.indexOf(severity) * 2 + (sides.includes('opentofu') ? 0 : 1);
}

/** Every finding, the most harmful first. */
export function findAll(prediction: Prediction): FindingResult[] {
  const widestFirst = (a: FindingFacts, b: FindingFacts): number => b.instances.length - a.instances.length;
  return FINDERS.flatMap((find): FindingResult[] => find(prediction).toSorted(widestFirst)).toSorted(
    (a, b) => rankOf(a) - rankOf(b),
  );
}
