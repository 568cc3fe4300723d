/** What is known of one resource type. Paths join block and attribute names with dots and leave out indexes. */
export interface TypeFacts {
  /** Arguments whose change replaces the resource. The type's other arguments do not. */
  forcesReplacement?: string[];
  /** Exceptions to that: arguments that may or may not force. */
  undecided?: string[];
  /** Top-level names that are nested blocks. */
  blocks?: string[];
  changesOnReplace?: string[];
  changesOnUpdate?: string[];
  /** Computed attribute to the arguments that determine it. */
  derivedFrom?: Record<string, string[]>;
}

/** By resource type; data sources are keyed `data.<type>`. */
export type Catalog = Record<string, TypeFacts>;
