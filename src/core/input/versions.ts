/** Two versions of the sources, given without a plan. */
import type { InputFile, SourcesDocument } from './documents';
import { InputError } from './errors';
import { isModuleManifest, isSourcePath, isVariableFile } from './folders';
import { readFiles } from './read';
import type { ReadOptions } from './reader';

/** The documents to open for a prediction of the change from `before` to `after`. Plans that lie in the folders are left out. */
export async function readVersions(
  before: InputFile[],
  after: InputFile[],
  options: ReadOptions,
): Promise<[SourcesDocument, SourcesDocument]> {
  return [{ ...(await readRoot(before, options)), isBefore: true }, await readRoot(after, options)];
}

/** Undefined unless the files are two folders of sources called `before` and `after`, and nothing else. */
export function versionsAmong(files: InputFile[]): [InputFile[], InputFile[]] | undefined {
  const [before = [], after = []] = ['before/', 'after/'].map((folder) =>
    files.filter(({ name }) => name.startsWith(folder)),
  );
  const areSources = files.length === before.length + after.length && files.every(isWanted);
  return areSources && before.length > 0 && after.length > 0 ? [before, after] : undefined;
}

function isWanted({ name }: InputFile): boolean {
  return isSourcePath(name) || isVariableFile(name) || isModuleManifest(name);
}

async function readRoot(files: InputFile[], options: ReadOptions): Promise<SourcesDocument> {
  const unwanted = files.find((file) => (file.single ?? !file.name.includes('/')) && !isWanted(file));
  if (unwanted)
    throw new InputError(
      unwanted.name,
      'is no part of a configuration',
      'A prediction takes two versions of the sources, and nothing else.',
    );
  const wanted = files.filter(isWanted).map((file) => (isVariableFile(file.name) ? { ...file, single: false } : file));
  const documents = wanted.some(({ name }) => isSourcePath(name)) ? await readFiles(wanted, options) : [];
  const roots = documents.filter((one) => one.kind === 'sources').filter(({ onlyFor }) => onlyFor !== 'Terraform');
  const [root, ...others] = roots;
  if (!root)
    throw new InputError(
      files[0]?.name.split('/')[0] ?? 'One version',
      'holds no `.tf` files',
      'Give the folder of the root module.',
    );
  // A folder below the root that nothing calls is a module that this version does not use.
  const rival = others.find(({ name }) => root.name.endsWith('/') && !name.startsWith(root.name));
  if (rival) throw new InputError(rival.name, `is a second root module, beside ${root.name}`, 'Give one at a time.');
  return root;
}
