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

/** Wide enough for a slide on a sharp screen. */
const SLIDE_WIDTH = 2560;
/** Safari draws nothing on a larger canvas. */
const MOST_PIXELS = 16_000_000;
const LONGEST_SIDE = 16_000;

export async function pngFrom(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));

  const { naturalWidth: width, naturalHeight: height } = image;
  const wanted = Math.max(2, SLIDE_WIDTH / width);
  const scale = Math.min(wanted, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}
