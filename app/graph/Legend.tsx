import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import type { Picture } from '../stage/queries';
import { graphLegend, SWATCH_HEIGHT, type LegendEntry } from './paint/legend';
import { canvasPainter } from './paint/painter';
import { readTheme, watchTheme } from './paint/theme';

export function Legend({ picture }: { picture: Picture | null }): ReactNode {
  const entries = useMemo(() => (picture ? graphLegend(picture) : []), [picture]);
  return (
    <ul className="legend" aria-label="Legend">
      {entries.map((entry) => (
        <li key={entry.text}>
          {entry.width > 0 && <Swatch entry={entry} />}
          {entry.text}
        </li>
      ))}
    </ul>
  );
}

/** Painted by the code that paints the picture, so the two cannot drift apart. */
function Swatch({ entry }: { entry: LegendEntry }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const ratio = Math.ceil(devicePixelRatio);
  useEffect(() => {
    const paint = (): void => {
      const context = canvas.current?.getContext('2d');
      if (!context) return;
      context.reset();
      context.scale(ratio, ratio);
      entry.paint(canvasPainter(context, readTheme(), 1));
    };
    paint();
    return watchTheme(paint);
  }, [entry, ratio]);
  return (
    <canvas
      ref={canvas}
      aria-hidden="true"
      width={entry.width * ratio}
      height={SWATCH_HEIGHT * ratio}
      style={{ width: entry.width, height: SWATCH_HEIGHT }}
    />
  );
}
