import type { Document, InputFile, SourceText } from './documents';
import { InputError } from './errors';
import { folderOf, isModuleManifest, isSourcePath, isVariableFile, isWorthReading, unitOf } from './folders';
import { binaryPlanEntries, isBinaryPlan, readBinaryPlan } from './formats/binary-plan';
import { isPlan } from './formats/plan';
import { checkFileSize, LIMITS } from './limits';
import type { ReadOptions } from './reader';
import { READERS } from './readers';
import { DecodedFile } from './text-file';
import { gunzip, isGzip, isZip, unzip, type Budget } from './unpack';
import { explainUnusable } from './unusable';

interface Load {
  options: ReadOptions;
  budget: Budget;
  /** Sources make sense only together, so they are read last. */
  sources: SourceText[];
}

const LOOKS_LIKE_HCL = /^(?:(?:resource|data) "[\w-]+" "[\w-]+"|module "[\w-]+") \{/m;

/**
 * Recognises each file by its content. One that cannot be used is an `InputError`, unless it merely lies in a folder.
 * What a folder holds comes after the files that were given singly, and a plan given singly overrides its plans.
 */
export async function readFiles(files: InputFile[], options: ReadOptions): Promise<Document[]> {
  const load: Load = { options, budget: { bytes: LIMITS.unpackedBytes }, sources: [] };
  const isSingle = (file: InputFile): boolean => file.single ?? !file.name.includes('/');
  const documents: Document[] = [];
  for (const file of files.filter(isSingle)) documents.push(...(await readFile(file, load, true)));

  const hasPlan = documents.some(({ kind }) => kind === 'plan');
  const inFolders = await readFolder(
    files.filter((file) => !isSingle(file)),
    hasPlan ? { ...load, options: { ...options, onUnusable: undefined } } : load,
  );
  // Terragrunt copies a unit's files into its cache, an earlier plan among them.
  const planFolders = new Set(inFolders.flatMap(({ kind, name }) => (kind === 'plan' ? folderOf(name) : [])));
  const isCopy = (name: string): boolean => unitOf(name) !== folderOf(name) && planFolders.has(unitOf(name));
  documents.push(...inFolders.filter(({ kind, name }) => kind !== 'plan' || !(hasPlan || isCopy(name))));

  if (load.sources.length > 0) {
    const { readSourceFolders } = await import('./sources/folder');
    documents.push(...(await readSourceFolders(load.sources, options.hclWasm)));
  }
  if (documents.length === 0 && files[0]) {
    const folder = files[0].name.split('/')[0] || files[0].name;
    throw new InputError(
      folder,
      'holds no plan and no `.tf` files',
      'Give the plan JSON, and the folder in which it was made.',
    );
  }
  return documents;
}

async function readFolder(files: InputFile[], load: Load): Promise<Document[]> {
  const documents: Document[] = [];
  let refusal: InputError | undefined;
  for (const file of files.filter(({ name }) => isWorthReading(name))) {
    try {
      documents.push(...(await readFile(file, load, false)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      load.options.onUnusable?.(error);
      if (/plan/i.test(file.name)) refusal ??= error;
    }
  }
  if (refusal && documents.length === 0 && load.sources.length === 0) throw refusal;
  return documents;
}

async function readFile(given: InputFile, load: Load, single: boolean): Promise<Document[]> {
  checkFileSize(given.name, given.bytes.length);
  const unpacked = isGzip(given.bytes) ? { ...given, bytes: await gunzip(given, load.budget) } : given;
  if (isZip(unpacked.bytes)) return readZip(unpacked, load, single);

  const file = new DecodedFile(unpacked);
  if (isSource(file) || (!single && isVariableFile(file.name))) {
    load.sources.push({ path: file.name, text: file.text });
    return [];
  }
  for (const reader of READERS) {
    const read = await reader(file);
    if (read) return [read].flat();
  }
  if (!single || !LOOKS_LIKE_HCL.test(file.text)) throw explainUnusable(file);
  load.sources.push({ path: `${file.name}.tf`, text: file.text });
  return [];
}

/** The name decides, as it does for OpenTofu, except that people do save plans as `plan.tf.json`. */
function isSource(file: DecodedFile): boolean {
  if (isModuleManifest(file.name)) return true;
  return isSourcePath(file.name) && !(/^\s*\{/.test(file.text) && file.objects.some(isPlan));
}

/** A zip that is no binary plan, such as a CI artifact, is read as a folder. One inside another is not opened. */
async function readZip(file: InputFile, load: Load, single: boolean): Promise<Document[]> {
  const inside = (name: string): string => `${file.name}/${name}`;
  const entries = await unzip(file, load.budget, (names) => {
    if (isBinaryPlan(names)) return binaryPlanEntries(names);
    return single ? names.filter((name) => isWorthReading(`zip/${name}`)) : [];
  });
  if (isBinaryPlan(entries.map(({ name }) => name))) return [await readBinaryPlan(file.name, entries, load.options)];

  const sourcesBefore = load.sources.length;
  const documents = await readFolder(
    entries.map(({ name, bytes }) => ({ name: inside(name), bytes })),
    load,
  );
  if (documents.length > 0 || load.sources.length > sourcesBefore) return documents;
  throw new InputError(
    file.name,
    'is a zip file that holds no plan and no `.tf` files',
    'Unpack it, and open the plan JSON.',
  );
}
