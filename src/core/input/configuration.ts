/** What a module's configuration says, whether read from its sources or from the plan's `configuration`. */
import type { InstanceKey } from '../base/address';

/** Which instances a reference picks: a literal key, the reader's own key, or any of them. */
export type Selector = { literal: InstanceKey } | 'own' | 'any';

export interface Reference {
  /** `each` stands for `each.value`. Counters, `path.*`, `self` and loop variables are no references. */
  kind: 'resource' | 'local' | 'variable' | 'module' | 'each';
  /** `aws_vpc.main` or `data.aws_ami.base` for a resource, the bare name otherwise, empty for `each`. */
  name: string;
  /** The index or splat written straight after the name. Iterating with `for` or `dynamic` is `any`. */
  selector?: Selector;
  /** The names read after that, without indexes. For a module the first is the output. Empty for the whole value. */
  path: string[];
}

/** One place in a value, and the references that it is made from. */
export interface Read {
  /** Block, argument and object-literal key names, without indexes. Empty for a bare value. */
  at: string[];
  /** How many of the leading names are nested or `dynamic` blocks. */
  blockDepth: number;
  /** Empty for a constant. */
  references: Reference[];
}

export interface Repeatable {
  name: string;
  /** One entry for every written argument, constant or not, or for each key of an object literal. */
  arguments: Read[];
  repetition?: { kind: 'count' | 'for_each' | 'enabled'; references: Reference[] };
  dependsOn: Reference[];
}

export interface Lifecycle {
  createBeforeDestroy: boolean;
  preventDestroy: boolean;
  setsDestroy?: true;
  /** Dotted paths without indexes. */
  ignoreChanges: string[] | 'all';
  /** One per entry of `replace_triggered_by`, in order. */
  triggers: Reference[];
  /** What the pre- and postconditions read; absent when there are none. */
  conditions?: Reference[];
}

/** A `resource`, `data`, `ephemeral` or `action` block; `name` is as in a `Reference`. */
export interface ResourceConfig extends Repeatable {
  /** Absent when only the plan describes the block: it leaves out `lifecycle` and `dynamic` blocks. */
  lifecycle?: Lifecycle;
  /** What create-time provisioners and `connection` read. */
  provisioning: Reference[];
  /** The key in the plan's `provider_config`. Sources leave it out. */
  providerKey?: string;
  /** A data source inside a `check` block. */
  inCheck?: boolean;
  /** Its HCL, and where that starts in its file. */
  written?: { path?: string; offset: number; text: string };
}

export interface ModuleCall extends Repeatable {
  source?: string;
}

export interface NamedValue {
  name: string;
  value: Read[];
  /** References that only order: an output's `depends_on` and preconditions, a variable's validations. */
  waits: Reference[];
  /** Present when the sources declare a variable sensitive: the literals in its default. */
  sensitiveDefault?: string[];
}

export interface ModuleConfig {
  resources: ResourceConfig[];
  locals: NamedValue[];
  outputs: NamedValue[];
  variables: NamedValue[];
  calls: ModuleCall[];
}

/** By module path without keys: `''` for the root, else such as `module.a.module.b`. */
export type Configuration = Map<string, ModuleConfig>;
