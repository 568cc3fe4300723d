import type { Fate, FateAction, Grounds } from '../../engines/run';
import type { InstanceId } from '../../model/model';

/** One instance's two fates, in the world of some set of answers. */
export interface Parting {
  id: InstanceId;
  opentofu: FateAction;
  pulumi: Fate;
  /** Pulumi's fates of all instances in that world. */
  world: readonly Fate[];
  grounds: Grounds;
}
