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

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGABYTE).toLocaleString('en-US')} MB`;
}

/** Call it before reading a file, so that a huge one never reaches memory. */
export function checkFileSize(name: string, bytes: number): void {
  if (bytes <= LIMITS.fileBytes) return;
  throw new InputError(
    name,
    `is larger than ${megabytes(LIMITS.fileBytes)}, the most that Planwalk reads`,
    SMALLER_PLAN,
  );
}

export function checkResourceCount(name: string, count: number): void {
  if (count <= LIMITS.resources) return;
  const [found, most] = [count, LIMITS.resources].map((number) => number.toLocaleString('en-US'));
  throw new InputError(name, `has ${found} resources, and Planwalk takes at most ${most}`, SMALLER_PLAN);
}

/** For a plan that is refused before all its resources are counted. */
export function tooManyResources(name: string): InputError {
  const most = LIMITS.resources.toLocaleString('en-US');
  return new InputError(name, `has more than ${most} resources, the most that Planwalk takes`, SMALLER_PLAN);
}

export function unpacksTooLarge(name: string): InputError {
  const cause = `unpacks to more than ${megabytes(LIMITS.unpackedBytes)}, the most that Planwalk reads`;
  return new InputError(name, cause, SMALLER_PLAN);
}

export function tooManyContainers(name: string): InputError {
  const most = LIMITS.containers.toLocaleString('en-US');
  return new InputError(
    name,
    `holds more than ${most} JSON objects and arrays, the most that Planwalk reads`,
    SMALLER_PLAN,
  );
}

export function nestedTooDeeply(name: string): InputError {
  const cause = `is nested more than ${LIMITS.depth} levels deep, the most that Planwalk reads`;
  return new InputError(name, cause, 'Check that it is the file that the tool wrote.');
}
