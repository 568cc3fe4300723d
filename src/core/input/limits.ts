import { InputError } from './errors';

const MEGABYTE = 1_000_000;

export const LIMITS = {
  /** A file is read as one string, and JavaScript engines stop at about 530 million characters. */
  fileBytes: 400 * MEGABYTE,
  /** All that the gzip and zip files of one load unpack to. */
  unpackedBytes: 400 * MEGABYTE,
  /** One `.tf` file: its syntax tree takes about a hundred times its size. */
  sourceBytes: 4 * MEGABYTE,
  /** Of JSON values, and of HCL blocks and expressions. Code that walks them may recurse. */
  depth: 256,
  /** Objects and arrays in one JSON file. */
  containers: 20_000_000,
  resources: 200_000,
} as const;

const SMALLER_PLAN = 'Plan a part of the configuration with `tofu plan -target=ADDRESS -out=tfplan`.';

function written(count: number): string {
  return count.toLocaleString('en-US');
}

export function megabytes(bytes: number): string {
  return `${written(Math.ceil(bytes / MEGABYTE))} MB`;
}

function overLimit(name: string, excess: string, remedy = SMALLER_PLAN): InputError {
  return new InputError(name, `${excess}, the most that Planwalk reads`, remedy);
}

/** Call it before reading a file, so that a huge one never reaches memory. */
export function checkFileSize(name: string, bytes: number): void {
  if (bytes > LIMITS.fileBytes) throw overLimit(name, `is larger than ${megabytes(LIMITS.fileBytes)}`);
}

export function checkResourceCount(name: string, count: number): void {
  if (count <= LIMITS.resources) return;
  const cause = `has ${written(count)} resources, and Planwalk takes at most ${written(LIMITS.resources)}`;
  throw new InputError(name, cause, SMALLER_PLAN);
}

/** For a plan that is refused before all its resources are counted. */
export function tooManyResources(name: string): InputError {
  const cause = `has more than ${written(LIMITS.resources)} resources, the most that Planwalk takes`;
  return new InputError(name, cause, SMALLER_PLAN);
}

export function unpacksTooLarge(name: string): InputError {
  return overLimit(name, `unpacks to more than ${megabytes(LIMITS.unpackedBytes)}`);
}

export function tooManyContainers(name: string): InputError {
  return overLimit(name, `holds more than ${written(LIMITS.containers)} JSON objects and arrays`);
}

export function nestedTooDeeply(name: string): InputError {
  const remedy = 'Check that it is the file that the tool wrote.';
  return overLimit(name, `is nested more than ${LIMITS.depth} levels deep`, remedy);
}
