/** What is known of one resource type. Paths join block and attribute names with dots and leave out indexes. */
export interface TypeFacts extends Traits {
  /** Arguments whose change replaces the resource. The type's other arguments do not. */
  forcesReplacement?: string[];
  /** Exceptions to that: arguments that may or may not force. */
  undecided?: string[];
  /** Top-level names that are nested blocks. */
  blocks?: string[];
  changesOnReplace?: string[];
  changesOnUpdate?: string[];
  /** Computed attributes that a plan shows as unknown when the resource is updated, whether or not they change. */
  unknownOnUpdate?: string[];
  /** Computed attribute to the arguments that determine it. */
  derivedFrom?: Record<string, string[]>;
}

/** By resource type; data sources are keyed `data.<type>`. */
export type Catalog = Record<string, TypeFacts>;

/** What the service behind a type does, which no plan or provider schema states. */
export interface Traits {
  /** What is lost with the object: "its items". Empty for a type that only sounds like a store. */
  data?: string;
  /** It runs or routes something, so its absence is felt at once. */
  serves?: boolean;
  /** Nothing remote stands behind it: it exists only in the state, or is computed where the apply runs. */
  local?: boolean;
  /** The argument that holds its own name, where `defaultNameArguments` would not find it. */
  name?: string;
  /** No two objects share all these arguments, the most telling first. Empty when duplicates are allowed. */
  unique?: string[];
  /** Creating a duplicate takes over the existing object instead of failing. */
  upserts?: boolean;
  /** How long its name stays taken after a delete. */
  nameLingers?: string;
  /** Other strings that stand for it, with `{argument}` placeholders. */
  spellings?: string[];
  /** Argument to the type of the parent whose deletion takes this object with it. */
  livesIn?: Record<string, string>;
  /** The parent's deletion only cuts it loose, and a new parent of the same name does not take it back. */
  outlivesParent?: boolean;
  /** Argument to the types that it may name, which must exist by then. `livesIn` implies it. */
  needs?: Record<string, string[]>;
  /** Its users take what they need of it when they are created, so they do not miss it later. */
  copiedOnUse?: boolean;
  /** The service refuses to delete it while something uses it. */
  refusesWhileHeld?: boolean;
  /** It refuses also while something lives in it, unless it is told to force the delete. */
  refusesWithChildren?: boolean;
  /** Arguments whose targets may be refused a delete while it names them, though their type does not say so. */
  blocksDeleteOf?: string[];
  /** Arguments whose targets can be deleted while it names them, whatever their type refuses. */
  allowsDeleteOf?: string[];
  /** Arguments that name something which only one object can hold at a time, such as a fixed address. */
  exclusive?: string[];
  /** The argument that has the provider make up a unique name: `name_prefix`. */
  generatedName?: string;
  /** How many characters that argument takes, if fewer than 32. */
  longestPrefix?: number;
  /** How long its steps usually take, as an order of magnitude. */
  seconds?: Partial<Record<'create' | 'update' | 'delete', number>>;
  guards?: Guard[];
}

/** `overwrites` concerns the create, and the others the delete. */
export const GUARD_EFFECTS = [
  'refuses-delete',
  'refuses-unless-empty',
  'keeps-object',
  'keeps-copy',
  'empties-first',
  'frees-name',
  'holds-no-data',
  'overwrites',
] as const;
export type GuardEffect = (typeof GUARD_EFFECTS)[number];

/** Paths to the values that they may have. Null stands for unset or empty. */
type Values = Record<string, (string | number | boolean | null)[]>;

/** Settings that alter what a step does. It applies if all of `when` hold and none of `unless`. */
export interface Guard {
  when?: Values;
  unless?: Values;
  effect: GuardEffect;
  /** For `keeps-copy`: "its final snapshot". */
  copy?: string;
}
