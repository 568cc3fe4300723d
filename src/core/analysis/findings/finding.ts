import type { Confidence, Side } from '../../engines/run';
import type { InstanceId } from '../../model/model';
import type { Remedy } from '../analysis';

export const FINDING_KINDS = [
  'missing-edge',
  'undeclared-target',
  'deferred-read',
  'outage',
  'name-collision',
  'deleted-while-held',
  'stale-dependent',
  'index-shift',
  'same-object-twice',
  'inherited-create-first',
  'guard-bypassed',
  'deposed',
  'cycle',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

/** The worst comes first. */
export const SEVERITIES = ['high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Finding extends Confidence {
  /** Stable between analyses of one plan. */
  id: string;
  kind: FindingKind;
  severity: Severity;
  sides: Side[];
  /** A few words for a list. */
  title: string;
  message: string;
  evidence: string[];
  remedy: Remedy;
  /** What suffers. */
  instances: InstanceId[];
  /** Because of what. */
  causedBy: InstanceId[];
  /** The step at whose start it happens. */
  moment: { side: Side; step: string } | null;
  /** Dependencies that look real but that nothing declares. */
  suspectedEdges?: { dependent: InstanceId; dependency: InstanceId }[];
  /** A value for `Settings.unluckyOrder` that shows the harm. */
  unluckyOrder?: [string, string];
}
