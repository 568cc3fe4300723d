import type { FindingResult } from '../../analysis/findings';
import type { FindingKind, Found } from '../../analysis/findings/finding';
import type { Results } from '../../analysis/results';
import { effectsInWords } from '../consequences';
import type { Wording } from '../wording';
import { describeCycle } from './cycle';
import { describeDataLoss } from './data-loss';
import { describeDeferredReads } from './deferred-read';
import { describeRefusedDelete } from './delete-refused';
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

export interface Finding extends Omit<Found<FindingKind, never>, 'cases' | 'effects'>, Wording {
  /** What comes of it on each engine. */
  endings: string[];
}

type ResultOf = { [Result in FindingResult as Result['kind']]: Result };

const DESCRIBERS: { [Kind in FindingKind]: (results: Results, result: ResultOf[Kind]) => Wording } = {
  'data-loss': describeDataLoss,
  'delete-refused': describeRefusedDelete,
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
  results: Results,
  result: ResultOf[Kind] & { kind: Kind },
): Finding {
  const { id, kind, severity, sides, instances, causedBy, moment, suspectedEdges, unluckyOrder, basis, guesses } =
    result;
  const wording = DESCRIBERS[result.kind as Kind](results, result);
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
    endings: effectsInWords(results, result),
  };
}
