import type { Document } from './documents';
import type { InputError } from './errors';
import type { DecodedFile } from './text-file';

export type TextFile = Pick<DecodedFile, 'name' | 'text' | 'objects' | 'damage'>;

/**
 * Recognises one format by content. It returns null for a file of another format, and throws an
 * `InputError` for one of its own that cannot be used.
 */
export type Reader = (file: TextFile) => Document | Document[] | null | Promise<Document | Document[] | null>;

/** The two WebAssembly files that parse HCL. They are asked for only when there are sources to read. */
export type HclWasm = () => Promise<{ runtime: Uint8Array; grammar: Uint8Array }>;

export interface ReadOptions {
  hclWasm: HclWasm;
  /** Hears of each file of a folder that is skipped, unless a plan was given by itself. */
  onUnusable?(error: InputError): void;
}
