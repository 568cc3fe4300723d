import {
  catalogDocument,
  chooseDocuments,
  InputError,
  openInvestigation,
  readFiles,
  type Document,
  type Investigation,
} from '../core/api';
import { readJsonFile, readPaths } from './files';
import { hclWasm } from './hcl-wasm';

export interface FileOptions {
  catalog?: string[];
}

/** In a function of its own, so that the files' bytes can be freed before the analysis. */
async function readDocuments(paths: string[]): Promise<Document[]> {
  return readFiles(await readPaths(paths), { hclWasm });
}

/** A binary plan without its JSON is given to the tool that can decode it. */
async function shownPlan(documents: Document[], paths: string[]): Promise<Document[]> {
  const binaries = documents.filter(
    ({ kind, name }) => kind === 'binary-plan' && paths.some((path) => path.replaceAll('\\', '/') === name),
  );
  const [binary, other] = binaries;
  if (!binary || documents.some(({ kind }) => kind === 'plan')) return [];
  if (other)
    throw new InputError(other.name, `is a second binary plan, beside ${binary.name}`, 'Give one plan at a time.');
  const { showPlan } = await import('./show-plan');
  const bytes = await showPlan(binary.name);
  return bytes ? readFiles([{ name: binary.name, bytes, single: true }], { hclWasm }) : [];
}

export async function investigate(paths: string[], options: FileOptions = {}): Promise<Investigation> {
  const documents = await readDocuments(paths);
  documents.push(...(await shownPlan(documents, paths)));
  for (const path of options.catalog ?? []) documents.push(catalogDocument(path, await readJsonFile(path)));
  return openInvestigation(chooseDocuments(documents));
}
