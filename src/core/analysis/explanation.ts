import type { Certainty, Confidence, Side, StepIndex, WaitRule } from '../engines/run';
import type { GroupId, InstanceId } from '../model/model';

/** Why one engine does what it does to one instance. */
export interface Explanation extends Confidence {
  /** "OpenTofu replaces it, deleting first". */
  headline: string;
  /** From the first cause to the instance itself. Empty when nothing touches it. */
  chain: ChainLink[];
  /** Further reasons that would each be enough, or that change it as well. */
  otherReasons: string[];
  roots: InstanceId[];
}

export interface ChainLink {
  instance: InstanceId;
  /** One clause: "subnet_id forces replacement". */
  text: string;
}

/** The changes that one edit is the first cause of. */
export interface CauseGroup {
  id: string;
  /** "cidr_block changed on module.network.aws_vpc.this". */
  title: string;
  /** "1 edit → 72 replacements, 3 updates". */
  summary: string;
  roots: InstanceId[];
  /** The roots included. */
  instances: InstanceId[];
}

/** A wait between two real steps, with the joins between them resolved. */
export interface StepWait {
  step: StepIndex;
  rule: WaitRule;
  certainty: Certainty;
  /** A clause that can follow "because". */
  why: string;
}

/** An arrow of the drawn graph: `dependent` needs the instances of `dependency`. */
export interface DependencyEdge {
  dependent: InstanceId;
  dependency: GroupId;
  kind: 'value' | 'ordering';
  inferred: boolean;
  /** Only in the old configuration, which still orders the deletes. */
  former: boolean;
  argument: string | null;
  attribute: string | null;
  /** The engines on which this edge carries a replacement. */
  cascade: Side[];
}

/** What a failed run leaves behind. */
export interface Aftermath {
  failed: StepIndex[];
  neverStarted: StepIndex[];
  /** Deleted and not created again. */
  missing: InstanceId[];
  /** The new object exists beside the old one, which is deposed, or on Pulumi marked for deletion. */
  doubled: InstanceId[];
}
