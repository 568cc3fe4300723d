import type { Decision, Action, Confidence } from '../../engines/run';
import type { InstanceId } from '../../model/model';

/** One instance's two fates, in the world of some set of answers. */
export interface ActionDifference {
  id: InstanceId;
  opentofu: Action;
  pulumi: Decision;
  /** Pulumi's fates of all instances in that world. */
  world: readonly Decision[];
  confidence: Confidence;
}
