import type { InputFile } from './documents';
import { Unzip, UnzipInflate, unzipSync } from 'fflate';
import { InputError } from './errors';
import { unpacksTooLarge } from './limits';

/** What the archives of one load may still unpack to. */
export interface Budget {
  bytes: number;
}

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 0x03 && bytes[3] === 0x04;
}

function damaged(name: string, format: string, remedy: string): InputError {
  return new InputError(name, `is a ${format} that is damaged or cut short`, remedy);
}

export async function gunzip(file: InputFile, budget: Budget): Promise<Uint8Array> {
  // The stated size may be false, so it only sizes the buffer: a bomb is counted, and never held.
  const { buffer, byteOffset, length } = file.bytes;
  const stated = length < 4 ? 0 : new DataView(buffer, byteOffset, length).getUint32(length - 4, true);
  let bytes = new Uint8Array(stated <= budget.bytes ? stated : 0);
  const size = await inflateInto(bytes, file, budget);
  if (size > bytes.length) await inflateInto((bytes = new Uint8Array(size)), file, budget);
  budget.bytes -= size;
  return bytes.subarray(0, size);
}

/** Not by way of a `Blob`: in Safari, a worker of a page on disk cannot read one. */
export function streamOf(content: Uint8Array | string): ReadableStream<Uint8Array<ArrayBuffer>> {
  return new Response(content as Uint8Array<ArrayBuffer> | string).body!;
}

/** Returns the true size, whether or not it fitted. */
async function inflateInto(target: Uint8Array, file: InputFile, budget: Budget): Promise<number> {
  const reader = streamOf(file.bytes).pipeThrough(new DecompressionStream('gzip')).getReader();
  let size = 0;
  while (size <= budget.bytes) {
    const { value } = await reader.read().catch(() => {
      throw damaged(file.name, 'gzip file', 'Copy or download it again.');
    });
    if (!value) return size;
    if (size + value.length <= target.length) target.set(value, size);
    size += value.length;
  }
  await reader.cancel();
  throw unpacksTooLarge(file.name);
}

/** Deflate expands at most about a thousandfold, so one slice yields no more than 16 MB. */
const SLICE_BYTES = 16_384;

/** `choose` picks the entries to unpack from the names of all of them. */
export async function unzip(
  file: InputFile,
  budget: Budget,
  choose: (names: string[]) => string[],
): Promise<InputFile[]> {
  try {
    const sizes = new Map<string, number>();
    unzipSync(file.bytes, {
      filter: (entry) => {
        sizes.set(entry.name, entry.originalSize);
        return false;
      },
    });
    const chosen = choose([...sizes.keys()]);
    const total = chosen.reduce((sum, name) => sum + (sizes.get(name) ?? 0), 0);
    if (total > budget.bytes) throw unpacksTooLarge(file.name);
    budget.bytes -= total;

    // Streaming stops at once at an entry that outgrows its stated size: `set` throws.
    const waiting = new Set(chosen);
    const entries: InputFile[] = [];
    const stream = new Unzip((entry) => {
      if (!waiting.delete(entry.name)) return;
      const bytes = new Uint8Array(sizes.get(entry.name) ?? 0);
      let size = 0;
      entry.ondata = (error, chunk, final): void => {
        if (error) throw error;
        bytes.set(chunk, size);
        size += chunk.length;
        if (final && size === bytes.length) entries.push({ name: entry.name, bytes });
      };
      entry.start();
    });
    stream.register(UnzipInflate);
    for (let at = 0; at < file.bytes.length; at += SLICE_BYTES) {
      stream.push(file.bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= file.bytes.length);
    }
    if (entries.length === chosen.length) return entries;
  } catch (error) {
    if (error instanceof InputError) throw error;
  }
  throw damaged(
    file.name,
    'binary plan or zip file',
    'Copy it again as a binary file, or make it again with `tofu plan -out=tfplan`.',
  );
}
