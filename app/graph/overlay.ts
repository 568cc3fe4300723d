import { windowOf, type Camera } from './camera';
import { grow, overlaps, type Rect } from './geometry';
import { appearanceOf } from './paint/nodes';
import { canvasPainter, type Painter } from './paint/painter';
import { NODE_REACH, paintInstant, type Instant } from './paint/pane';
import { readTheme } from './paint/theme';
import { LABEL_WEIGHT, SMALL_TEXT } from './scene/metrics';

/** Clears a canvas, and turns it to what the camera sees. */
export function freshPainter(canvas: HTMLCanvasElement, { zoom, pan }: Pick<Camera, 'zoom' | 'pan'>): Painter {
  const context = canvas.getContext('2d')!;
  const ratio = devicePixelRatio;
  context.reset();
  context.setTransform(zoom * ratio, 0, 0, zoom * ratio, pan.x * ratio, pan.y * ratio);
  return canvasPainter(context, readTheme(), zoom);
}

/** The first text on a canvas loads its fonts, which is better done while the reader is still choosing a file. */
export function warmUpCanvas(): void {
  const canvas = document.createElement('canvas');
  const painter = freshPainter(canvas, { zoom: 1, pan: { x: 0, y: 0 } });
  for (const weight of [400, 500, LABEL_WEIGHT])
    painter.text('a ×1 …', { x: 0, y: 0 }, { size: SMALL_TEXT, weight, colour: painter.theme.text });
}

type PaintOverlay = (instant: Omit<Instant, 'window'>, camera: Camera, whole: boolean) => void;

/** While only the time changes, it repaints only the nodes that look different. */
export function overlayOn(canvas: HTMLCanvasElement): PaintOverlay {
  const context = canvas.getContext('2d')!;
  let painted: string[] = [];

  return (instant, camera, whole) => {
    const { scene, side, time } = instant;
    const window = windowOf(camera);
    const before = painted;
    painted = scene.nodes.map((node) =>
      overlaps(window, grow(node, NODE_REACH)) ? appearanceOf(node, side, time, scene.density) : '',
    );
    if (whole) return paintInstant(freshPainter(canvas, camera), { ...instant, window });

    for (const [index, node] of scene.nodes.entries()) {
      if (before[index] === painted[index]) continue;
      const patch = onWholePixels(grow(node, NODE_REACH), window, camera.zoom * devicePixelRatio);
      context.save();
      context.beginPath();
      context.rect(patch.x, patch.y, patch.width, patch.height);
      context.clip();
      context.clearRect(patch.x, patch.y, patch.width, patch.height);
      paintInstant(canvasPainter(context, readTheme(), camera.zoom), { ...instant, window: patch });
      context.restore();
    }
  };
}

/** A patch that cuts through pixels would leave a seam. */
function onWholePixels({ x, y, width, height }: Rect, window: Rect, scale: number): Rect {
  return {
    x: window.x + Math.round((x - window.x) * scale) / scale,
    y: window.y + Math.round((y - window.y) * scale) / scale,
    width: Math.ceil(width * scale) / scale,
    height: Math.ceil(height * scale) / scale,
  };
}
