/** The offline page has `public-files.offline.ts` in this module's place. */

export function hasPublicFile(_path: string): boolean {
  return true;
}

/** A file of `public/`, by its path there. */
export async function readPublicFile(path: string): Promise<Blob> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} is missing from this copy of Planwalk.`);
  return response.blob();
}
