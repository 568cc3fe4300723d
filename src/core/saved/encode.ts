import { toBase64 } from '@exodus/bytes/base64.js';
import { writeDataElement } from '../input/formats/export';
import { streamOf } from '../input/unpack';
import { FORMAT_VERSION, type SavedInvestigation } from './format';
import { AS_IT_IS } from './mask-model';
import { toSaved } from './to-saved';

/** The data element of an export. Base64 has no character that means anything in HTML. */
export async function encodeSaved(saved: SavedInvestigation): Promise<string> {
  const gzipped = streamOf(JSON.stringify({ ...saved, model: toSaved(saved.model, AS_IT_IS) })).pipeThrough(
    new CompressionStream('gzip'),
  );
  return writeDataElement(FORMAT_VERSION, toBase64(new Uint8Array(await new Response(gzipped).arrayBuffer())));
}
