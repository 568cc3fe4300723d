import type { ReactNode } from 'react';

/** Strokes on a 16 by 16 grid. */
const PATHS = {
  back: 'M13 8H3M7 4 3 8l4 4',
  check: 'M3 8.5l3.2 3.2L13 4.5',
  close: 'M4 4l8 8M12 4l-8 8',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1',
  down: 'M4 6l4 4 4-4',
  download: 'M8 2.5v8M4.5 7.5 8 11l3.5-3.5M3 13.5h10',
  file: 'M3.5 2h6l3 3v9h-9zM9 2v3.5h3.5',
  filter: 'M2.5 4h11M4.5 8h7M6.5 12h3',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  focus: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10M8 7.5v1',
  help: 'M8 1.7a6.3 6.3 0 1 0 0 12.6A6.3 6.3 0 0 0 8 1.7M6.2 6.4a1.8 1.8 0 1 1 2.6 1.6c-.5.3-.8.6-.8 1.2M8 11.4v.1',
  key: 'M2.5 4h2M7 4h6.5M2.5 8h2M7 8h6.5M2.5 12h2M7 12h6.5',
  layers: 'M8 2.5l6 3-6 3-6-3zM2 8.2l6 3 6-3M2 10.9l6 3 6-3',
  neighbours: 'M6 6h4v4H6zM8 2v4M8 10v4M2 8h4M10 8h4',
  replay: 'M8 4.5V8l2.3 1.5M8 1.7a6.3 6.3 0 1 0 0 12.6A6.3 6.3 0 0 0 8 1.7',
  left: 'M10 4 6 8l4 4',
  lock: 'M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2',
  minus: 'M3 8h10',
  note: 'M2.5 3h11v8H7l-3 2.5V11H2.5z',
  panel: 'M2 3h12v10H2zM6 3v10',
  pause: 'M4.5 3.5h1.5v9H4.5zM10 3.5h1.5v9H10z',
  play: 'M5 3l8 5-8 5z',
  plus: 'M8 3v10M3 8h10',
  resume: 'M5 3.2l7.6 4.8L5 12.8z',
  right: 'M6 4l4 4-4 4',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5l3 3',
  start: 'M3.5 3.5v9M12.5 3.5 6.5 8l6 4.5z',
  stepBack: 'M10 3.5 5.5 8l4.5 4.5',
  stepForwards: 'M6 3.5 10.5 8 6 12.5',
  up: 'M4 10l4-4 4 4',
  warning: 'M8 2.2l6.3 11.3H1.7zM8 6.5v3M8 11.5v.1',
  zoomIn: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5l3 3M5.2 7h3.6M7 5.2v3.6',
  zoomOut: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5l3 3M5.2 7h3.6',
};

export type IconName = keyof typeof PATHS;

const SOLID: IconName[] = ['pause', 'resume', 'start'];

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} fill={SOLID.includes(name) ? 'currentColor' : 'none'} />
    </svg>
  );
}
