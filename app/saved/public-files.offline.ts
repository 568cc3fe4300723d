import { fromBase64 } from '@exodus/bytes/base64.js';
import { PUBLIC_FILES_ID } from '../../src/core/api';

// An export has no such element.
const json = document.getElementById(PUBLIC_FILES_ID)?.textContent ?? '{}';
const files = new Map(Object.entries(JSON.parse(json) as Record<string, string>));

export function hasPublicFile(path: string): boolean {
  return files.has(path);
}

export async function readPublicFile(path: string): Promise<Blob> {
  const base64 = files.get(path);
  if (base64 === undefined) throw new Error(`${path} is not part of the offline page.`);
  return new Blob([fromBase64(base64) as Uint8Array<ArrayBuffer>]);
}
