import type { Session } from '../session/session';

const LONGEST_NAME = 60;

/** From the title, masked like all else that leaves the page. */
async function fileStem(session: Session): Promise<string> {
  const { title } = await session.query('maskedNotebook', { ...session.notes.state.notebook, notes: [] });
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['investigation'];
  return words.join('-').slice(0, LONGEST_NAME);
}

export async function download(session: Session, blob: Blob, ending: string): Promise<string> {
  const link = document.createElement('a');
  link.download = `${await fileStem(session)}${ending}`;
  link.href = URL.createObjectURL(blob);
  link.click();
  // A browser that asks where to save reads the blob only afterwards.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}
