import type { ReactNode } from 'react';

/** Long work in the worker. Without a `total`, its end is not in sight. */
export function Working({ text, done, total }: { text: string; done?: number; total?: number }): ReactNode {
  return (
    <p className="working strip muted">
      <progress aria-label={text} value={done} max={total} /> {text}…
    </p>
  );
}
