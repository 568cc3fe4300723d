/** What exists and what reads what, in no engine's terms. */
import type { InstanceKey } from '../base/address';
import type { Catalog } from './type-facts';

/** An index into `Stack.instances`. */
export type InstanceId = number;
/** An index into `Stack.blocks`. */
export type BlockId = number;
/** An index into `Stack.groups`. Readers share groups, so 5,000 readers of 5,000 instances stay linear. */
export type GroupId = number;
/** An index into `Stack.dependencyLists`. */
export type DependencyListId = number;

export interface Stack {
  /** All that exists before the change or after it. */
  instances: readonly Instance[];
  blocks: readonly Block[];
  groups: readonly InstanceId[][];
  dependencyLists: readonly BlockId[][];
  /** The entries for the types in this stack. */
  catalog: Catalog;
}

/** One object of the configuration, shared by all instances of its module. */
export interface Block {
  /** Without keys: `module.m.aws_vpc.main`, `module.m.local.x`, `module.m.var.x`, `module.m.output.x`, `module.m`. */
  address: string;
  kind: 'resource' | 'data' | 'ephemeral' | 'action' | 'local' | 'variable' | 'output' | 'module' | 'provider';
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
  /** A new instance has a nested block that plan JSON has no expression for: `dynamic`, so it may read anything. */
  hasHiddenBlocks?: true;
  /** `create_before_destroy` is written here: a fact with the sources, else a guess from the plan's actions. */
  declaresCreateFirst: boolean;
  /** Pulumi's order for its replacement, where a preview shows it. */
  deleteBeforeReplace?: boolean;
  /** An SDK program's names for the paths that camel case does not give. */
  properties?: Record<string, string>;
  /** It feeds a module, through which a `create_before_destroy` that plan JSON hides would reach it on pulumi-hcl. */
  mayInheritCreateFirst?: true;
  preventDestroy?: true;
  /** Its `lifecycle` sets `enabled`, or `destroy`. Only OpenTofu has these. */
  setsEnabled?: true;
  setsDestroy?: true;
  hasConditions?: true;
  inCheck?: true;
  /** A module call whose source is a registry or a repository, so its blocks are not the reader's to edit. */
  isRemote?: true;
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

export interface Instance {
  /** A deposed object shares its address with the current one. */
  address: string;
  deposed?: string;
  /** Where Pulumi's files are the source. */
  urn?: string;
  block: BlockId;
  /** With keys; empty at the root. */
  moduleAddress: string;
  key?: InstanceKey;
  /** Whether there is an object before the apply. */
  existed: boolean;
  previousAddress?: string;
  importing?: true;
  /** An action has an instance for each time that it runs, and this counts them from the second on. */
  invocation?: number;
  /** The resource whose create or update runs this action. */
  invokedBy?: { instance: InstanceId; when: 'before' | 'after' };
  /** `depends_on` in the prior state: transitive, and the union of old and new for a changing resource. */
  storedDependencies: DependencyListId | null;
  /** The arguments that change or that read other resources. No two have the same path. */
  arguments: Argument[];
  /** The attributes that others read, by dotted path. */
  attributes: Record<string, Attribute>;
  /** `replace_triggered_by`. */
  triggers: Origin[];
  /** Resources that it waits for without reading them in an argument: `depends_on`, `count`, conditions. */
  orderedAfter: Origin[];
  /** What plan JSON leaves possible that it reads, though no old value shows that it does. */
  mayRead?: GroupId[];
}

export interface Argument {
  /** Dotted, without indexes, as in the catalog. */
  path: string;
  /** Inside a nested or `dynamic` block. */
  nested?: true;
  origins: Origin[];
  /** Whether a change replaces it, where a preview or `replaceOnChanges` says. */
  forces?: boolean;
  unknownInPreview?: true;
  /** Under `ignore_changes`. */
  ignored?: true;
}

export interface Attribute {
  /** Written in the configuration, rather than computed by the provider. */
  configured: boolean;
  /** Plan JSON does not show whether its expression gives null, so `configured` is a guess. */
  inferred?: true;
  /** For a computed attribute: what its old value looks like. */
  shape?: ValueShape;
}

/** Stands for whichever attribute is read, where Pulumi's files do not show it. */
export const SOME_OUTPUT = 'outputs';

/** Some instances that a value is read from. */
export interface Origin {
  group: GroupId;
  /** Null for the whole object, or when the inputs do not reveal which attribute. */
  attribute: string | null;
  /** The locals, variables and outputs that it passes through, from the reader on. */
  via?: BlockId[];
  /**
   * Where the value is not simply made from it. `selects`: a condition or a key reads it, so the value may change with it.
   * `obscures`: it has no part in the value, yet makes it unknown, like the rest of an object inside `try`.
   * `ambiguous`: plan JSON lost the attribute, and an argument that stays known fits as well as this one.
   */
  bearing?: 'selects' | 'obscures' | 'ambiguous';
  inferred?: true;
}

export interface ValueShape {
  look: 'empty' | 'generated' | 'plain';
  /** Arguments whose old values occur in it. */
  builtFrom: string[];
  /** Dependencies that hold the same value under the same name, as a subnet holds an instance's zone. */
  sharedWith: InstanceId[];
}
