import { at } from '../../src/core/api';
import { windowOf, type Camera } from './camera';
import { grow, overlaps, type Rect } from './geometry';
import { appearanceOf } from './paint/nodes';
import { canvasPainter } from './paint/painter';
import { NODE_REACH, paintInstant, type Instant } from './paint/pane';
import type { Theme } from './paint/theme';

export interface Overlay {
  /** Paints everything at the next `paint`. */
  invalidate(): void;
  paint(instant: Omit<Instant, 'window'>, camera: Camera, theme: Theme): void;
}

/** A canvas that, while only the time changes, repaints only the nodes that look different. */
export function overlayOn(canvas: HTMLCanvasElement): Overlay {
  let painted: string[] | null = null;

  return {
    invalidate() {
      painted = null;
    },
    paint(instant, camera, theme) {
      const context = canvas.getContext('2d');
      if (!context) return;
      const { scene, side, time } = instant;
      const window = windowOf(camera);
      const scale = camera.zoom * devicePixelRatio;
      const appearances = scene.nodes.map((node) =>
        overlaps(window, grow(node, NODE_REACH)) ? appearanceOf(node, side, time, scene.density) : '',
      );
      const before = painted;
      painted = appearances;

      if (!before) {
        context.reset();
        context.setTransform(scale, 0, 0, scale, -window.x * scale, -window.y * scale);
        paintInstant(canvasPainter(context, theme, camera.zoom), { ...instant, window });
        return;
      }
      for (const [index, node] of scene.nodes.entries()) {
        if (at(before, index) === at(appearances, index)) continue;
        const patch = onWholePixels(grow(node, NODE_REACH), window, scale);
        context.save();
        context.beginPath();
        context.rect(patch.x, patch.y, patch.width, patch.height);
        context.clip();
        context.clearRect(patch.x, patch.y, patch.width, patch.height);
        paintInstant(canvasPainter(context, theme, camera.zoom), { ...instant, window: patch });
        context.restore();
      }
    },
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
