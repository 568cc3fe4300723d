/**
 * All that the engines and analyses may know. It is plain JSON and holds facts about values, never values,
 * so a saved investigation can drop every value and still give the same answers.
 */
import type { Catalog } from './type-facts';
import type { InstanceKey } from '../input/configuration';
import type { NameFacts } from './names';
import type { Recordings } from './recordings';

/** An index into `Model.instances`. */
export type InstanceId = number;
/** An index into `Model.blocks`. */
export type BlockId = number;
/** An index into `Model.groups`. Readers share groups, so 5,000 readers of 5,000 instances stay linear. */
export type GroupId = number;
/** An index into `Model.dependencyLists`. */
export type DependencyListId = number;

export interface Model {
  /** Null when only logs or Pulumi files were given. */
  plan: PlanSummary | null;
  instances: Instance[];
  blocks: Block[];
  groups: InstanceId[][];
  dependencyLists: BlockId[][];
  /** The entries for the types in this plan. */
  catalog: Catalog;
  /** By type: every path that the plan itself shows to force a replacement. */
  replacePaths: Record<string, string[]>;
  pulumiState: PulumiState;
  /** The output of `graph -plan`. */
  engineGraph: EngineGraph | null;
  afterState: AfterState | null;
  names: NameFacts;
  recordings: Recordings;
  files: FileNote[];
  warnings: string[];
}

export interface PlanSummary {
  tool: 'OpenTofu' | 'Terraform';
  version: string | null;
  mode: 'normal' | 'destroy' | 'refresh-only';
  errored: boolean;
  /** Made with `-target` or `-exclude`: some of the configuration is not covered. */
  targeted: boolean;
  hasConfiguration: boolean;
  /** Entries of `resource_changes`, by action. */
  counts: Record<PlannedAction, number>;
}

/** A file that was given, and whether it was used. */
export interface FileNote {
  name: string;
  /** What it was recognised as, in words: "binary plan". */
  role: string;
  /** Why it was set aside. */
  unused?: string;
}

/** One object of the configuration, shared by all instances of its module. */
export interface Block {
  /** Without keys: `module.m.aws_vpc.main`, `module.m.local.x`, `module.m.var.x`, `module.m.output.x`, `module.m`. */
  address: string;
  kind: 'resource' | 'data' | 'ephemeral' | 'local' | 'variable' | 'output' | 'module' | 'provider';
  /** The module call that it is in; null at the root. */
  module: BlockId | null;
  /** The catalog's key: `aws_vpc` or `data.aws_ami`. Empty for what is no resource. */
  type: string;
  name: string;
  /** The provider's short name: `aws`. */
  providerName: string;
  provider: BlockId | null;
  /** Where its definition was read. `none` is a removed block, a local that the plan hides, or a trimmed plan. */
  definedBy: 'sources' | 'plan' | 'none';
  links: Link[];
  instances: InstanceId[];
  repetition?: 'count' | 'for_each';
  /** Top-level arguments and blocks that are written. */
  written: string[];
  /** The arguments that read a local which the plan hides, and so may refer to anything. */
  readsHiddenLocals?: string[];
  /** `create_before_destroy` is written here: a fact with the sources, else a guess from the plan's actions. */
  declaresCreateFirst: boolean;
  preventDestroy?: true;
  hasConditions?: true;
  inCheck?: true;
  /** The plan's `checks` for the block. No instances means that they are not known yet. */
  checks?: { status: string; instances: { address: string; status: string }[] };
}

/** A reference from one block to another. A link to a module call means the whole module. */
export interface Link {
  to: BlockId;
  role: 'value' | 'depends_on' | 'repetition' | 'trigger' | 'condition' | 'provisioning' | 'hidden';
  /** A literal instance key. */
  key?: InstanceKey;
  /** Recovered from stored dependencies or matching values, not read from an expression. */
  inferred?: true;
}

/** `other` is an action that this version does not know, or one that reaches no resource. */
export type PlannedAction = 'no-op' | 'create' | 'update' | 'replace' | 'delete' | 'read' | 'forget' | 'other';

export interface Instance {
  /** A deposed object shares its address with its live twin. */
  address: string;
  deposed?: string;
  block: BlockId;
  /** With keys; empty at the root. */
  moduleAddress: string;
  key?: InstanceKey;
  action: PlannedAction;
  /** The plan's `action_reason`. */
  actionReason?: string;
  /** The plan's actions, where `action` does not say it all: `open`, or `forget, create`. */
  rawActions?: string[];
  /** A replacement's order, or a plain delete's stored flag. Absent when no input reveals it. */
  createFirst?: boolean;
  /** Whether there is an object before the apply. */
  existed: boolean;
  /** Absent from `resource_changes`: a data source read while planning, or a resource outside `-target`. */
  unlisted?: true;
  previousAddress?: string;
  importing?: true;
  /** Refresh found the object gone. */
  vanished?: true;
  /** `depends_on` in the prior state: transitive, and the union of old and new for a changing resource. */
  storedDependencies: DependencyListId | null;
  /** The arguments that change or that read other resources. */
  arguments: Argument[];
  /** The attributes that others read, by dotted path. */
  attributes: Record<string, Attribute>;
  /** `replace_triggered_by`. */
  triggers: Origin[];
  /** Resources that it waits for without reading them in an argument: `depends_on`, `count`, conditions. */
  orderedAfter: Origin[];
  /** What the state after the apply shows of its planned step. */
  observed?: 'changed' | 'unchanged' | 'not-applied';
}

export type PlannedValue = 'same' | 'changed' | 'unknown';

export interface Argument {
  /** Dotted, without indexes, as in the catalog. */
  path: string;
  planned: PlannedValue;
  /** Inside a nested or `dynamic` block. */
  nested?: true;
  origins: Origin[];
  /** The provider's answer through `replace_paths`, where it gave one. */
  forces?: boolean;
  /** Unknown, and its expression evidently changed, so it differs whatever its origins do. */
  edited?: true;
  /** Under `ignore_changes`. */
  ignored?: true;
  /** Changed outside the configuration, and the plan changes it back. */
  drifted?: true;
  /** The root variables and locals that a changed value is set from. */
  inputs?: string[];
  /** For an unknown value: what the state after the apply shows. */
  observed?: 'same' | 'differs';
}

/** Some instances that a value is read from. */
export interface Origin {
  group: GroupId;
  /** Null for the whole object, or when the inputs do not reveal which attribute. */
  attribute: string | null;
  /** The locals, variables and outputs that it passes through, from the reader on. */
  via?: BlockId[];
  inferred?: true;
}

export interface Attribute {
  planned: PlannedValue;
  /** Written in the configuration, rather than computed by the provider. */
  configured: boolean;
  observed?: 'same' | 'differs';
  /** For a computed attribute: what its old value looks like. */
  shape?: ValueShape;
}

export interface ValueShape {
  look: 'empty' | 'generated' | 'plain';
  /** Arguments whose old values occur in it. */
  builtFrom: string[];
  /** Dependencies that hold the same value under the same name, as a subnet holds an instance's zone. */
  sharedWith: InstanceId[];
}

export interface AfterState {
  /** Some planned steps did not complete. */
  partial: boolean;
  /** Keyed `<type> <action> <attribute>`: whether it changed on every instance that got that action. */
  changedByType: Record<string, boolean>;
}

/** What Pulumi's state holds before the change. */
export interface PulumiState {
  /** Read from a stack export, or else derived from the plan. */
  exported: boolean;
  /** In state order: dependencies first. */
  entries: PulumiEntry[];
  /** Module instances that leave with this change. Their components take part in the final deletes. */
  removedModules: { address: string; dependencies: GroupId[] }[];
}

export interface PulumiEntry {
  instance: InstanceId;
  inputs: PulumiInput[];
  /** Direct dependencies, those of `inputs` included. */
  dependencies: SavedDependency[];
  replaceWith: SavedDependency[];
  /** `edited` means that the saved trigger is not what the present entries hold. */
  trigger: 'none' | 'saved' | 'edited';
  protect?: true;
  retainOnDelete?: true;
}

export interface SavedDependency {
  group: GroupId;
  inferred?: true;
}

/** One entry of `propertyDependencies`, under the plan's name for the argument. */
export interface PulumiInput extends SavedDependency {
  path: string;
  /** In a nested block, where pulumi-hcl files it under a name that the probe never looks up. */
  nested?: true;
}

export interface EngineGraph {
  nodes: { name: string; instance?: InstanceId; side?: 'apply' | 'remove' }[];
  /** Indexes into `nodes`: the first waits for the second. */
  edges: [number, number][];
}
