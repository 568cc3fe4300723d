import {
  catalogDocument,
  chooseDocuments,
  InputError,
  openInvestigation,
  readFiles,
  readVersions,
  requireAmong,
  splitStacks,
  type Document,
  type Investigation,
  type Stacks,
} from '../core/api';
import { readJsonFile, readPaths } from './files';
import { hclWasm } from './hcl-wasm';

export interface FileOptions {
  catalog?: string[];
  stack?: string;
  before?: string[];
}

/** In a function of its own, so that the files' bytes can be freed before the analysis. */
async function readDocuments(paths: string[], unusable: InputError[]): Promise<Document[]> {
  return readFiles(await readPaths(paths), { hclWasm, onUnusable: (error) => unusable.push(error) });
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

function chosenStack({ read, unread }: Stacks, name: string): Document[] {
  requireAmong(
    name,
    [...read, ...unread].map((one) => one.name),
    'one of these stacks',
  );
  const documents = read.find((one) => one.name === name)?.documents;
  if (!documents) throw unread.find((one) => one.name === name)?.error;
  return documents;
}

/** The one investigation that the files make, or else their stacks, unopened. */
export async function investigateAll(paths: string[], options: FileOptions): Promise<Investigation | Stacks> {
  const unusable: InputError[] = [];
  const documents: Document[] = options.before
    ? await readVersions(await readPaths(options.before), await readPaths(paths), { hclWasm })
    : await readDocuments(paths, unusable);
  documents.push(...(await shownPlan(documents, paths)));
  const catalogs: Document[] = [];
  for (const path of options.catalog ?? []) catalogs.push(catalogDocument(path, await readJsonFile(path)));
  if (options.before && options.stack === undefined) return openInvestigation([...documents, ...catalogs]);
  const stacks = splitStacks(documents, unusable);
  if (stacks && options.stack === undefined)
    return { ...stacks, read: stacks.read.map((one) => ({ ...one, documents: [...one.documents, ...catalogs] })) };
  if (!stacks && options.stack !== undefined)
    throw new InputError('--stack', 'chooses among several plans, and these files hold at most one', 'Leave it out.');
  return openInvestigation(
    chooseDocuments([...(stacks ? chosenStack(stacks, options.stack ?? '') : documents), ...catalogs]),
  );
}

export async function investigate(paths: string[], options: FileOptions = {}): Promise<Investigation> {
  const opened = await investigateAll(paths, options);
  if (!('read' in opened)) return opened;
  const names = [...opened.read, ...opened.unread].map(({ name }) => name);
  const listed = `${names.slice(0, 20).join(', ')}${names.length > 20 ? ' and more' : ''}`;
  throw new InputError(
    opened.read[0]?.planName ?? '',
    `is one of ${names.length} plans that were given (${listed})`,
    'This command takes one at a time: choose it with --stack.',
  );
}
