import { useState, type ReactNode } from 'react';
import { plural, type SourceExcerpt } from '../../src/core/api';
import { Diff } from '../review/Diff';
import { useSession, useView } from '../session/hooks';
import { Button } from '../ui/Button';
import { CodeBlock } from '../ui/CodeBlock';
import { Section } from './parts';
import type { ValuesView } from './queries';

export function Values({
  values: { changes, all, count, drift, holds, hasSecrets },
}: {
  values: ValuesView;
}): ReactNode {
  const { view } = useSession();
  const revealed = useView((view) => view.revealed);
  const [showsAll, setShowsAll] = useState(false);
  if (holds === 'none') {
    return (
      <Section title="Before and after">
        <p className="muted">This investigation was saved without its values.</p>
      </Section>
    );
  }
  if (all.length === 0) return null;

  return (
    <>
      <Section title="Before and after">
        {showsAll ? <Diff key="all" lines={all} limit={200} /> : <Diff lines={changes} />}
        <div className="cluster">
          <Button aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show ${plural(count, 'value')}`}
          </Button>
          {holds === 'clear' && hasSecrets && (
            <Button icon="lock" onClick={() => view.set({ revealed: !revealed })}>
              {revealed ? 'Hide' : 'Reveal'} sensitive values
            </Button>
          )}
        </div>
      </Section>
      {drift.length > 0 && (
        <Section title="Changed outside the configuration">
          <Diff lines={drift} limit={8} />
        </Section>
      )}
    </>
  );
}

export function Source({ source }: { source: SourceExcerpt | null }): ReactNode {
  if (!source) return null;
  return (
    <Section title="Source">
      <p className="muted">
        {source.path}, line {source.line}
      </p>
      <CodeBlock code={source.text} label="the source" />
    </Section>
  );
}
