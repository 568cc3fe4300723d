/**
 * What the service behind a resource type does, which no plan or provider schema states.
 * The tables are model-written from knowledge of the providers, not measured. Paths are dotted, without indexes.
 */
export interface Traits {
  /** What is lost with the object: "its items". */
  data?: string;
  /** It runs or routes something, so its absence is felt at once. */
  serves?: true;
  /** Nothing remote stands behind it: it exists only in the state, or is computed where the apply runs. */
  local?: true;
  /** The argument that holds its own name, where `defaultNameArguments` would not find it. */
  name?: string;
  /** No two objects share all these arguments, the most telling first. Empty when duplicates are allowed. */
  unique?: string[];
  /** Creating a duplicate takes over the existing object instead of failing. */
  upserts?: true;
  /** How long its name stays taken after a delete. */
  nameLingers?: string;
  /** Other strings that stand for it, with `{argument}` placeholders. */
  spellings?: string[];
  /** Argument to the type of the parent whose deletion takes this object with it. */
  livesIn?: Record<string, string>;
  /** The parent's deletion only cuts it loose, and a new parent of the same name does not take it back. */
  outlivesParent?: true;
  /** Argument to the types that it may name, which must exist by then. `livesIn` implies it. */
  needs?: Record<string, string[]>;
  /** Its users take what they need of it when they are created, so they do not miss it later. */
  copiedOnUse?: true;
  /** The service refuses to delete it while something uses it. */
  refusesWhileHeld?: true;
  /** It refuses also while something lives in it, unless it is told to force the delete. */
  refusesWithChildren?: true;
}

export interface TraitTable {
  /** Traits shared by all types that match. A type's own entry adds to them. */
  families?: [RegExp, Traits][];
  types: Record<string, Traits>;
}
