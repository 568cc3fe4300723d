import type { Prediction } from '../analysis';
import { findCycles } from './cycle';
import { findDeferredReads } from './deferred-read';
import { findDeletedWhileHeld } from './deleted-while-held';
import { findDeposed } from './deposed';
import { SEVERITIES, type Finding } from './finding';
import { findBypassedGuards } from './guard-bypassed';
import { findIndexShifts } from './index-shift';
import { findInheritedCreateFirst } from './inherited-create-first';
import { findMissingEdges } from './missing-edge';
import { findNameCollisions } from './name-collision';
import { findOutages } from './outage';
import { findSameObjectsTwice } from './same-object-twice';
import { findStaleDependents } from './stale-dependent';
import { findUndeclaredTargets } from './undeclared-target';

/** Within a severity, findings keep this order: what stops the apply, then causes, then their effects. */
const FINDERS: ((prediction: Prediction) => Finding[])[] = [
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

/** Every finding, the most harmful first. */
export function findAll(prediction: Prediction): Finding[] {
  if (!prediction.model.plan) return [];
  return FINDERS.flatMap((find) =>
    find(prediction).toSorted((a, b) => b.instances.length - a.instances.length),
  ).toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}
