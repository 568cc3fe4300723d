import { checkFileSize, isWorthReading, type InputFile } from '../../src/core/api';

function isWanted({ name }: File): boolean {
  return !name.includes('/') || isWorthReading(name);
}

/**
 * The page reads the bytes, because in Safari the worker of a page on disk cannot. A working directory holds gigabytes
 * of providers, which are passed on by name only.
 */
export function readBytes(files: File[]): Promise<InputFile[]> {
  for (const file of files.filter(isWanted)) checkFileSize(file.name, file.size);
  return Promise.all(
    files.map(async (file) => ({
      name: file.name,
      bytes: new Uint8Array(isWanted(file) ? await file.arrayBuffer() : new ArrayBuffer(0)),
    })),
  );
}
