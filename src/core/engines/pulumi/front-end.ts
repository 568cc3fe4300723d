import type { InstanceId, Model } from '../../model/model';
import type { Assumptions } from '../assumptions';
import type { Confidence, StepIndex, Wait } from '../run';
import type { StepGraph } from '../step-graph';

/** What the program, as opposed to the engine, decides. */
export interface FrontEnd {
  /** Makes a registration wait for what the program holds it back for. */
  addWaits(registration: StepIndex, id: InstanceId): void;
  isCreateFirst(id: InstanceId): boolean;
  /** Whether a reference in a nested block is filed where the probe looks. */
  probeSeesNested: boolean;
  /** The waits of a module's start for its arguments, which give way if they close a cycle. */
  argumentWaits?: ReadonlySet<Wait>;
  regenerates?(id: InstanceId, path: string): Confidence | null;
}

export interface FrontEndContext {
  model: Model;
  graph: StepGraph;
  assumptions: Assumptions;
  /** The join that is reached when an instance's registration returns; undefined if the program does not have it. */
  returnOf(id: InstanceId): StepIndex | undefined;
}
