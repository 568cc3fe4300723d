import type { ReactNode } from 'react';
import type { Overview } from '../worker/overview';

export function Workspace({ overview }: { overview: Overview }): ReactNode {
  return (
    <main style={{ display: 'grid', gridTemplateRows: 'auto minmax(0, 1fr)', height: '100dvh' }}>
      <section aria-label="Verdict">{overview.verdict.sentence}</section>
    </main>
  );
}
