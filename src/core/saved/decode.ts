import { fromBase64 } from '@exodus/bytes/base64.js';
import * as v from 'valibot';
import type { SavedDocument } from '../input/documents';
import { InputError } from '../input/errors';
import { streamOf } from '../input/unpack';
import { FORMAT_VERSION, type SavedInvestigation, type SavedRow } from './format';
import { fromSaved } from './from-saved';
import { modelSchema, modulesNest, TABLES } from './model-schema';
import { INDEX, viewFits, WORK } from './work-schema';

export const MOST_UNPACKED_MEGABYTES = 256;

/** Each step takes the data of its version to the next. */
const MIGRATIONS: Record<number, (data: unknown) => unknown> = {};

function isRow(row: unknown): row is SavedRow {
  if (!Array.isArray(row) || row.length < 3) return false;
  return row.every((cell, column) => typeof cell === 'string' || (cell === null && column >= 2));
}

const ROWS = v.array(v.custom<SavedRow>(isRow));
const SIDE_CHANGE = v.object({
  kind: v.picklist(['output', 'drift', 'import']),
  name: v.string(),
  action: v.picklist(['create', 'update', 'delete']),
  rows: ROWS,
});

const SAVED = v.object({
  model: v.unknown(),
  values: v.nullable(v.array(ROWS)),
  sideChanges: v.optional(v.array(SIDE_CHANGE)),
  sources: v.nullable(v.array(v.nullable(v.object({ path: v.string(), line: INDEX, text: v.string() })))),
  work: WORK,
});

function damaged(name: string, how: string): InputError {
  return new InputError(name, `is a Planwalk export, but ${how}`, 'Export it again, or ask for a new copy.');
}

async function unpack(name: string, base64: string): Promise<unknown> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output): void {
      size += chunk.length;
      if (size <= MOST_UNPACKED_MEGABYTES * 2 ** 20) return output.enqueue(chunk);
      throw new RangeError('Too large');
    },
  });
  try {
    // Mail and editors wrap long lines.
    const gzipped = streamOf(fromBase64(base64.replace(/\s+/g, '')));
    return await new Response(gzipped.pipeThrough(new DecompressionStream('gzip')).pipeThrough(limit)).json();
  } catch {
    if (size <= MOST_UNPACKED_MEGABYTES * 2 ** 20) throw damaged(name, 'its data is damaged');
    throw new InputError(name, `unpacks to more than ${MOST_UNPACKED_MEGABYTES} MB`, 'Export it again without values.');
  }
}

function checked<Schema extends v.GenericSchema>(name: string, schema: Schema, data: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  throw damaged(name, `its data is not in the expected shape (at ${v.getDotPath(result.issues[0]) ?? 'the top'})`);
}

export async function decodeSaved({ name, version, base64 }: SavedDocument): Promise<SavedInvestigation> {
  if (version > FORMAT_VERSION) {
    throw new InputError(
      name,
      `was exported by a newer Planwalk (format ${version}; this one reads up to format ${FORMAT_VERSION})`,
      'Update Planwalk, or open the file itself in a browser.',
    );
  }
  if (base64 === null) throw damaged(name, 'it is cut short');
  let data = await unpack(name, base64);
  for (let from = version; from < FORMAT_VERSION; from++) {
    const migrate = MIGRATIONS[from];
    if (!migrate) throw damaged(name, `there is no format ${from}`);
    data = migrate(data);
  }

  const { values, sideChanges, sources, work, ...saved } = checked(name, SAVED, data);
  const model = fromSaved(checked(name, modelSchema(checked(name, TABLES, saved.model)), saved.model));
  if (!modulesNest(model.blocks)) throw damaged(name, 'one of its modules lies inside itself');
  const view = work.view && viewFits(work.view, model.instances.length) ? work.view : null;
  return { model, values, sideChanges, sources, work: { ...work, view } };
}
