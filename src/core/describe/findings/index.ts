import type { FindingResult } from '../../analysis/findings';
import type { FindingKind, Found } from '../../analysis/findings/finding';
import type { Prediction } from '../../analysis/predict';
import type { Wording } from '../remedies';
import { describeCycle } from './cycle';
import { describeDeferredReads } from './deferred-read';
import { describeDeletedWhileHeld } from './deleted-while-held';
import { describeDeposed } from './deposed';
import { describeBypassedGuard } from './guard-bypassed';
import { describeIndexShift } from './index-shift';
import { describeInheritedCreateFirst } from './inherited-create-first';
import { describeMissingEdge } from './missing-edge';
import { describeNameCollision } from './name-collision';
import { describeOutage } from './outage';
import { describeSameObjectTwice } from './same-object-twice';
import { describeStaleDependents } from './stale-dependent';
import { describeUndeclaredTarget } from './undeclared-target';

export interface Finding extends Omit<Found<FindingKind, never>, 'cases'>, Wording {}

type ResultOf = { [Result in FindingResult as Result['kind']]: Result };

const DESCRIBERS: { [Kind in FindingKind]: (prediction: Prediction, result: ResultOf[Kind]) => Wording } = {
  cycle: describeCycle,
  'deferred-read': describeDeferredReads,
  'deleted-while-held': describeDeletedWhileHeld,
  deposed: describeDeposed,
  'guard-bypassed': describeBypassedGuard,
  'index-shift': describeIndexShift,
  'inherited-create-first': describeInheritedCreateFirst,
  'missing-edge': describeMissingEdge,
  'name-collision': describeNameCollision,
  outage: describeOutage,
  'same-object-twice': describeSameObjectTwice,
  'stale-dependent': describeStaleDependents,
  'undeclared-target': describeUndeclaredTarget,
};

export function describeFinding<Kind extends FindingKind>(
  prediction: Prediction,
  result: ResultOf[Kind] & { kind: Kind },
): Finding {
  const { id, kind, severity, sides, instances, causedBy, moment, suspectedEdges, unluckyOrder, basis, guesses } =
    result;
  const wording = DESCRIBERS[result.kind as Kind](prediction, result);
  return {
    id,
    kind,
    severity,
    sides,
    instances,
    causedBy,
    moment,
    suspectedEdges,
    unluckyOrder,
    basis,
    guesses,
    ...wording,
  };
}
