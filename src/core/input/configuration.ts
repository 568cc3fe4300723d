/** What a module's configuration says, whether read from its sources or from the plan's `configuration`. */
import type { InstanceKey } from '../base/address';
import type { Json } from '../base/json';
import type { Block, Body, Expression } from '../hcl/syntax';

/** Which instance a reference picks: a literal key, or what plan JSON suggests to be the reader's own. */
export type Selector = { literal: InstanceKey } | 'own';

export interface Reference {
  /** `each` stands for `each.value`. Counters, `path.*`, `self` and loop variables are no references. */
  kind: 'resource' | 'local' | 'variable' | 'module' | 'each';
  /** `aws_vpc.main` or `data.aws_ami.base` for a resource, the bare name otherwise, empty for `each`. */
  name: string;
  /** The index written straight after the name. */
  selector?: Selector;
  /** The names read after that, without indexes. For a module the first is the output. Empty for the whole value. */
  path: string[];
}

/** One argument, and the references in its expression. */
export interface Read {
  /** The names of the blocks around it, and its own. A `dynamic` block's `for_each` is at the block. */
  at: string[];
  /** How many of the leading names are nested or `dynamic` blocks. */
  blockDepth: number;
  /** Empty for a constant. */
  references: Reference[];
  /** Only from plan JSON. */
  constant?: Json;
}

export interface Repeatable {
  name: string;
  /** One entry for every written argument, constant or not. */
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
  triggers: (Reference & { expression: Expression })[];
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
  /** Only from the sources. */
  syntax?: Block;
}

export interface ModuleCall extends Repeatable {
  source?: string;
}

export interface NamedValue {
  name: string;
  references: Reference[];
  /** References that only order: an output's `depends_on` and preconditions, a variable's validations. */
  waits: Reference[];
  /** A variable's, only from plan JSON. */
  default?: Json;
  /** Present when the sources declare a variable sensitive: the literals in its default. */
  sensitiveDefault?: string[];
}

export interface ModuleConfig {
  resources: ResourceConfig[];
  locals: NamedValue[];
  outputs: NamedValue[];
  variables: NamedValue[];
  calls: ModuleCall[];
  /** Only from the sources. */
  syntax?: Body;
}

/** By module path without keys: `''` for the root, else such as `module.a.module.b`. */
export type Configuration = Map<string, ModuleConfig>;
