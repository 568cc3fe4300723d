import { toBase64 } from '@exodus/bytes/base64.js';
import { writeDataElement } from './element';
import { FORMAT_VERSION, type SavedInvestigation } from './format';

/** The data element of an export. Base64 has no character that means anything in HTML. */
export async function encodeSaved(saved: SavedInvestigation): Promise<string> {
  const gzipped = new Blob([JSON.stringify(saved)]).stream().pipeThrough(new CompressionStream('gzip'));
  return writeDataElement(FORMAT_VERSION, toBase64(new Uint8Array(await new Response(gzipped).arrayBuffer())));
}
