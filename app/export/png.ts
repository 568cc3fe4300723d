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
