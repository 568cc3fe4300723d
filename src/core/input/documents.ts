import type { Json, JsonObject } from '../base/json';
import type { Expression } from '../hcl/syntax';
import type { Tool } from '../model/plan';
import type { Catalog } from '../model/type-facts';
import type { Configuration } from './configuration';
import type { DataElement } from './formats/export';
import type { PulumiResource } from './formats/pulumi-state';
import type { LogDocument } from './logs/log';
import type { PlanJson } from './plan-json';

export interface InputFile {
  /** A file from a folder keeps its relative path, with forward slashes. */
  name: string;
  bytes: Uint8Array;
  /** Given by itself, not as part of a folder, so it must be usable. By default, true of a name without slashes. */
  single?: boolean;
}

/** One object of an OpenTofu state, whichever form it was read from. */
export interface StateObject {
  address: string;
  deposed?: string;
  /** As `show -json` gives them: a raw state's `{value, type}` wrappers are removed. */
  values: JsonObject;
  /** Mirrors `values`, with `true` where they are sensitive. */
  sensitive: Json;
  tainted: boolean;
  /** Only a raw state has this. */
  createBeforeDestroy?: boolean;
}

export interface SourceText {
  path: string;
  text: string;
}

export interface Sources {
  configuration: Configuration;
  texts: SourceText[];
  /** One sentence for each file that would not parse. */
  warnings: string[];
  /** The rest matter only without a plan. These are the same files; `cause` continues "The file". */
  unparsed?: { path: string; line: number; cause: string }[];
  /** What the variable files that OpenTofu loads by itself give. */
  variables?: Map<string, Expression>;
  /** About the variable files that it does not. */
  notes?: string[];
}

export interface PlanDocument {
  kind: 'plan';
  name: string;
  plan: PlanJson;
  warnings?: string[];
}

export interface BinaryPlanDocument {
  kind: 'binary-plan';
  name: string;
  sources: Sources;
  /** The plan's prior state, with the stored create-first flags. */
  state: StateObject[];
  /** The state before the refresh, with the old dependency lists and the old results of deferred reads. */
  previousState: StateObject[];
}

export interface SourcesDocument {
  kind: 'sources';
  name: string;
  /** Set where `.tofu` files make the two programs read different sources. */
  onlyFor?: Tool;
  /** The version from before a change that is to be predicted. */
  isBefore?: true;
  sources: Sources;
}

export interface GraphDocument {
  kind: 'graph';
  name: string;
  /** Node names, unescaped and without `[root] `. The first waits for the second. */
  edges: [string, string][];
}

export interface StateDocument {
  kind: 'state';
  name: string;
  objects: StateObject[];
  /** As the state has them. The sensitive ones are secrets to hide. */
  outputs?: Json;
}

export interface PulumiStateDocument {
  kind: 'pulumi-state';
  name: string;
  resources: PulumiResource[];
}

/** An export, still packed. */
export interface SavedDocument extends DataElement {
  kind: 'saved';
  name: string;
}

export interface CatalogDocument {
  kind: 'catalog';
  name: string;
  catalog: Catalog;
}

export type Document =
  | PlanDocument
  | BinaryPlanDocument
  | SourcesDocument
  | GraphDocument
  | StateDocument
  | PulumiStateDocument
  | SavedDocument
  | CatalogDocument
  | LogDocument;
