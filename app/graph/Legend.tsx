import { useEffect, useRef, type ReactNode } from 'react';
import { SWATCH_HEIGHT, type LegendEntry } from './paint/legend';
import { canvasPainter } from './paint/painter';
import { readTheme, watchTheme } from './paint/theme';
import './graph.css';

export function Legend({ label, lead, entries }: { label: string; lead?: string; entries: LegendEntry[] }): ReactNode {
  return (
    <ul className="legend" aria-label={label}>
      {lead && <li>{lead}</li>}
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
