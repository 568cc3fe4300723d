/** A playground as the text of a link. Unlike a link to a view, it holds the HCL. */
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { MOST_CHARACTERS, type Versions } from './versions';

export function packVersions({ before, after }: Versions): string {
  return toBase64url(deflateSync(strToU8(JSON.stringify([before, after])), { level: 9 }));
}

/** Null for a link that is damaged, or that holds more than a playground can. */
export function unpackVersions(packed: string): Versions | null {
  if (packed.length > MOST_CHARACTERS * 2) return null;
  try {
    // What does not fit is cut off, and then is no JSON.
    const bytes = inflateSync(fromBase64url(packed), { out: new Uint8Array(MOST_CHARACTERS * 8) });
    const [before, after] = JSON.parse(strFromU8(bytes)) as unknown[];
    const fits = (text: unknown): text is string => typeof text === 'string' && text.length <= MOST_CHARACTERS;
    return fits(before) && fits(after) ? { before, after } : null;
  } catch {
    return null;
  }
}
