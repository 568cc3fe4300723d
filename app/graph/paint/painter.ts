import type { Point, Rect } from '../geometry';
import type { Theme } from './theme';

export interface Ink {
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
  opacity?: number;
}

interface Lettering {
  size: number;
  colour: string;
  weight?: number;
  align?: 'start' | 'end';
  /** An outline that keeps the text readable over lines. */
  halo?: string;
}

/** The screen and the SVG exports are painted by the same code, through this. */
export interface Painter {
  theme: Theme;
  box(rect: Rect, radius: number, ink: Ink): void;
  /** SVG path data, measured from `origin`. */
  path(data: string, ink: Ink, origin?: Point): void;
  /** Centred vertically on the point. */
  text(text: string, point: Point, lettering: Lettering): void;
}

export const HALO_WIDTH = 3.5;

/** Where to put the baseline so that text is centred the same way on a canvas and in any SVG viewer. */
export function baselineOf(middle: number, size: number): number {
  return middle + size * 0.36;
}

/** Text that the zoom makes smaller than this is only a cost. */
const SMALLEST_PIXELS = 4.5;

export function canvasPainter(context: CanvasRenderingContext2D, theme: Theme, zoom: number): Painter {
  let font = '';
  context.lineJoin = 'round';

  const apply = ({ fill, stroke, width = 1, dash = [], opacity = 1 }: Ink, path: Path2D): void => {
    context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.setLineDash(dash);
      context.stroke(path);
    }
  };

  return {
    theme,
    box({ x, y, width, height }, radius, ink) {
      const path = new Path2D();
      path.roundRect(x, y, width, height, radius);
      apply(ink, path);
    },
    path(data, ink, { x, y } = { x: 0, y: 0 }) {
      context.translate(x, y);
      apply(ink, new Path2D(data));
      context.translate(-x, -y);
    },
    text(text, { x, y }, { size, colour, weight = 400, align = 'start', halo }) {
      if (size * zoom < SMALLEST_PIXELS) return;
      const wanted = `${weight} ${size}px ${theme.font}`;
      if (font !== wanted) context.font = font = wanted;
      context.globalAlpha = 1;
      context.textAlign = align;
      if (halo) {
        context.strokeStyle = halo;
        context.lineWidth = HALO_WIDTH;
        context.setLineDash([]);
        context.strokeText(text, x, baselineOf(y, size));
      }
      context.fillStyle = colour;
      context.fillText(text, x, baselineOf(y, size));
    },
  };
}
