import type { TextFile } from '../input/reader';
import { findDataElement } from './element';
import type { SavedDocument } from './format';

/** Null when the text is no export. The checks load only when one is given. */
export async function readSaved({ name, text }: TextFile): Promise<SavedDocument | null> {
  const element = /^\s*</.test(text) ? findDataElement(text) : null;
  if (!element) return null;
  const { decodeSaved } = await import('./decode');
  return { kind: 'saved', name, saved: await decodeSaved(name, element) };
}
