import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import type { Picture } from '../stage/queries';
import { freshPainter } from './overlay';
import { graphLegend, SWATCH_HEIGHT, type LegendEntry } from './paint/legend';
import { watchTheme } from './paint/theme';

export function Legend({ picture }: { picture: Picture | null }): ReactNode {
  const entries = useMemo(() => (picture ? graphLegend(picture) : []), [picture]);
  return (
    <ul className="legend tight-stack" aria-label="Legend">
      {entries.map((entry) => (
        <li key={entry.text}>
          <span>{entry.width > 0 && <Swatch entry={entry} />}</span>
          {entry.text}
        </li>
      ))}
    </ul>
  );
}

/** Painted by the code that paints the picture, so the two cannot drift apart. */
function Swatch({ entry }: { entry: LegendEntry }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const paint = (): void => {
      if (canvas.current) entry.paint(freshPainter(canvas.current, { zoom: 1, pan: { x: 0, y: 0 } }));
    };
    paint();
    return watchTheme(paint);
  }, [entry]);
  return (
    <canvas
      ref={canvas}
      aria-hidden="true"
      width={Math.round(entry.width * devicePixelRatio)}
      height={Math.round(SWATCH_HEIGHT * devicePixelRatio)}
      style={{ width: entry.width, height: SWATCH_HEIGHT }}
    />
  );
}
