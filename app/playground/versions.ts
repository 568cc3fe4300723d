/** The configuration as it was applied, and as it is edited. */
export interface Versions {
  before: string;
  after: string;
}

/** A playground is for a page or two of HCL, and is predicted again at every key. */
export const MOST_CHARACTERS = 100_000;

export function areAlike(one: Versions, other: Versions): boolean {
  return one.before === other.before && one.after === other.after;
}

/** The text of a root module's files as one, or null if they are anything else, or too much. */
export async function joinSources(files: File[]): Promise<string | null> {
  const folders = new Set(files.map(({ name }) => name.slice(0, name.lastIndexOf('/') + 1)));
  const size = files.reduce((sum, file) => sum + file.size + 2, 0);
  if (folders.size !== 1 || size > MOST_CHARACTERS || !files.every(({ name }) => /\.(tf|tofu)$/.test(name)))
    return null;
  const texts = await Promise.all(files.map((file) => file.text()));
  return `${texts.map((text) => text.trim()).join('\n\n')}\n`.replaceAll('\r\n', '\n');
}
