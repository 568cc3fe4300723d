/** From paths on the command line to bytes. */
import {
  createReadStream,
  existsSync,
  fstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
  type BigIntStats,
} from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import {
  checkFileSize,
  DecodedFile,
  InputError,
  isWorthEntering,
  isWorthReading,
  LIMITS,
  type InputFile,
} from '../core/api';

const STANDARD_INPUT = 'standard input';

/** By device and inode, which a link or another spelling of the path does not change. */
const filesRead = new Set<string>();

function identityOf({ dev, ino }: BigIntStats): string {
  return `${dev} ${ino}`;
}

function noteRead(path: string | number): void {
  const stats = typeof path === 'number' ? fstatSync(path, { bigint: true }) : statSync(path, { bigint: true });
  if (stats.isFile()) filesRead.add(identityOf(stats));
}

/** Refuses to replace any file that this run has read. */
export function writeOutput(path: string, content: string): void {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    if (stats && filesRead.has(identityOf(stats)))
      throw new InputError(
        path,
        'is one of the files to read, and the report would replace it',
        'Give --out another name.',
      );
    writeFileSync(path, content);
  } catch (error) {
    throw fileError(path, 'written', error);
  }
}

export function fileError(path: string, verb: 'read' | 'written', error: unknown): unknown {
  const { errno } = error as NodeJS.ErrnoException;
  const [, reason] = (errno !== undefined && getSystemErrorMap().get(errno)) || [];
  return reason ? new InputError(path, `cannot be ${verb}: ${reason}`, 'Check the path and its permissions.') : error;
}

/** A pipe has no size to ask for, so it is counted as it comes. */
async function readStream(name: string, stream: AsyncIterable<Buffer>): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkFileSize(name, (size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readOne(path: string): Promise<InputFile> {
  noteRead(path === '-' ? 0 : path);
  if (path === '-')
    return { name: STANDARD_INPUT, bytes: await readStream(STANDARD_INPUT, process.stdin), single: true };
  const stats = statSync(path);
  checkFileSize(path, stats.size);
  const bytes = stats.isFile() ? readFileSync(path) : await readStream(path, createReadStream(path));
  return { name: path.split(sep).join('/'), bytes, single: true };
}

/** The files that matter in a folder. `name` stands for the folder in their names. */
function readFolder(folder: string, name: string): InputFile[] {
  const files: InputFile[] = [];
  let room = LIMITS.fileBytes;
  // Only what lies below the folder is judged by name: it may itself be hidden, or called node_modules.
  const enter = (relative: string, above: string[]): void => {
    const real = realpathSync(join(folder, relative));
    if (above.includes(real)) return;
    for (const entry of readdirSync(real).toSorted()) {
      const [below, path] = [`${relative}/${entry}`, join(real, entry)];
      const stats = existsSync(path) ? statSync(path) : null;
      if (stats?.isDirectory() && isWorthEntering(below)) enter(below, [...above, real]);
      if (!stats?.isFile() || !isWorthReading(below)) continue;
      // A plan that was skipped would pass any gate.
      if (stats.size > room && /plan/i.test(entry))
        throw new InputError(
          folder,
          `holds more than Planwalk reads at once, from ${below.slice(1)} on`,
          'Give its folders one at a time.',
        );
      if (stats.size > room) continue;
      noteRead(path);
      room -= stats.size;
      files.push({ name: name + below, bytes: readFileSync(path), single: false });
    }
  };
  enter('', []);
  if (files.length > 0) return files;
  throw new InputError(
    folder,
    'holds no plan and no `.tf` files',
    'Give the plan JSON, and the folder in which it was made.',
  );
}

export function isFolder(path: string): boolean {
  return path !== '-' && existsSync(path) && statSync(path).isDirectory();
}

/** Folders are named from the one that holds them all, so that a module source such as `../../modules/x` resolves. */
function folderName(folder: string, all: string[]): string {
  const [own = [], ...others] = [folder, ...all].map((path) => resolve(path).split(sep));
  const firstOwn = own.findIndex((part, index) => others.some((other) => other[index] !== part));
  return own.slice(firstOwn === -1 ? -1 : Math.max(0, firstOwn - 1)).join('/');
}

export async function readPaths(paths: string[]): Promise<InputFile[]> {
  const folders = paths.filter(isFolder);
  const files: InputFile[][] = [];
  for (const path of new Set(paths)) {
    try {
      files.push(folders.includes(path) ? readFolder(path, folderName(path, folders)) : [await readOne(path)]);
    } catch (error) {
      throw fileError(path, 'read', error);
    }
  }
  return files.flat();
}

export async function readJsonFile(path: string): Promise<unknown> {
  const file = await readOne(path).catch((error: unknown) => {
    throw fileError(path, 'read', error);
  });
  try {
    return JSON.parse(new DecodedFile(file).text);
  } catch {
    throw new InputError(file.name, 'is not JSON', 'This flag takes a file that holds one JSON object.');
  }
}
