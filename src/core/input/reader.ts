import type { JsonObject } from '../base/json';
import type { Document } from './documents';

/** A file that is unpacked and decoded. */
export interface TextFile {
  readonly name: string;
  readonly text: string;
  /**
   * The top-level JSON objects in it, in order: one for a JSON file, one per line for an event log.
   * A wrapper's or CI's lines around them are left out. Parsed on first use, and once only.
   */
  readonly objects: JsonObject[];
}

/**
 * Recognises one format by content. It returns null for a file of another format, and throws an
 * `InputError` for one of its own that cannot be used.
 */
export type Reader = (file: TextFile) => Document | Document[] | null | Promise<Document | Document[] | null>;

/** The two WebAssembly files that parse HCL. They are asked for only when there are sources to read. */
export type HclWasm = () => Promise<{ runtime: Uint8Array; grammar: Uint8Array }>;

export interface ReadOptions {
  hclWasm: HclWasm;
}
