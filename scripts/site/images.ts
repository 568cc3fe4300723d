/** Turns screenshots into small files. The page has few colours, so a palette loses little. */
import { decode, encode } from 'fast-png';
import gifenc from 'gifenc';
import { at } from '../../src/core/base/collections';

export interface Frame {
  png: Uint8Array;
  milliseconds: number;
}

/** The palette's last entry, which lets the frame before show through. */
const UNCHANGED = 255;
const KEEP_FRAME = 1;

export function smallPng(png: Uint8Array): Uint8Array {
  const { width, height, rgba } = pixelsOf(png);
  const palette = gifenc.quantize(rgba, 256);
  const data = gifenc.applyPalette(rgba, palette);
  return encode({ width, height, data, palette, channels: 1, depth: 8 }, { zlib: { level: 9 } });
}

/** A loop in which each frame holds only the pixels that changed. */
export function animatedGif(frames: Frame[]): Uint8Array {
  const images = frames.map(({ png }) => pixelsOf(png));
  const palette = gifenc.quantize(new Uint8Array(Buffer.concat(images.map(({ rgba }) => rgba))), UNCHANGED);
  const gif = gifenc.GIFEncoder();
  let before: Uint8Array | undefined;
  for (const [index, { width, height, rgba }] of images.entries()) {
    const now = gifenc.applyPalette(rgba, palette);
    const changed = now.map((colour, pixel) => (colour === before?.[pixel] ? UNCHANGED : colour));
    gif.writeFrame(changed, width, height, {
      palette: before ? undefined : palette,
      delay: at(frames, index).milliseconds,
      transparent: before !== undefined,
      transparentIndex: UNCHANGED,
      dispose: KEEP_FRAME,
    });
    before = now;
  }
  gif.finish();
  return gif.bytes();
}

function pixelsOf(png: Uint8Array): { width: number; height: number; rgba: Uint8Array } {
  const { width, height, channels, data } = decode(png);
  const rgba = new Uint8Array(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let channel = 0; channel < channels; channel++) rgba[pixel * 4 + channel] = data[pixel * channels + channel]!;
  }
  return { width, height, rgba };
}
