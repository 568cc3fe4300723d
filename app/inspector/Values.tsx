import { useState, type ReactNode } from 'react';
import { plural, type SourceExcerpt, type ValueRow } from '../../src/core/api';
import { useSession, useView } from '../session/hooks';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { CodeBlock } from '../ui/CodeBlock';
import { Breakable } from '../ui/Prose';
import { ShortList } from '../ui/ShortList';
import { Section } from './parts';
import type { ValuesView } from './queries';
import { sortValues } from './sort-values';

const LONGEST_VALUE_SHOWN = 240;

export function Values({ values: { rows, holds } }: { values: ValuesView }): ReactNode {
  const { view } = useSession();
  const revealed = useView((view) => view.revealed);
  const [all, setAll] = useState(false);
  if (holds === 'none') {
    return (
      <Section title="Before and after">
        <p className="muted">This investigation was saved without its values.</p>
      </Section>
    );
  }
  if (rows.length === 0) return null;

  const { telling, rest } = sortValues(rows);
  const isChange = rows.some((row) => row.before !== null) && rows.some((row) => row.after !== null || row.unknown);
  const list = (items: ValueRow[], limit: number): ReactNode => (
    <ShortList items={items} limit={limit} className="stack">
      {(row) => <ValueChange row={row} showsNull={isChange} />}
    </ShortList>
  );

  return (
    <Section title="Before and after">
      {telling.length > 0 && list(telling, 8)}
      {all && list(rest, 100)}
      <div className="cluster">
        {rest.length > 0 && (
          <Button aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? 'Show fewer' : `Show ${plural(rest.length, telling.length > 0 ? 'other value' : 'value')}`}
          </Button>
        )}
        {holds === 'clear' && rows.some((row) => row.sensitive) && (
          <Button icon="lock" onClick={() => view.set({ revealed: !revealed })}>
            {revealed ? 'Hide' : 'Reveal'} sensitive values
          </Button>
        )}
      </div>
    </Section>
  );
}

/** `showsNull` is off for a create or a delete, where one whole side is missing. */
export function ValueChange({ row, showsNull }: { row: ValueRow; showsNull: boolean }): ReactNode {
  const changed = row.changed || row.unknown;
  return (
    <>
      <div className="cluster">
        <strong className="mono">
          <Breakable text={row.path} />
        </strong>
        {row.forces && <Badge tone="danger">forces replacement</Badge>}
        {row.sensitive && <Badge>sensitive</Badge>}
      </div>
      {!changed && <Value sign="=" when="unchanged" text={row.before ?? 'null'} />}
      {changed && row.before !== null && <Value sign="−" when="before" text={row.before} />}
      {row.unknown && <Value sign="+" when="after" text="(known after apply)" />}
      {changed && !row.unknown && (showsNull || row.after !== null) && (
        <Value sign="+" when="after" text={row.after ?? 'null'} />
      )}
      {row.applied !== undefined && <Value sign="→" when="applied" text={row.applied} note="as applied" />}
    </>
  );
}

function Value({ sign, when, text, note }: { sign: string; when: string; text: string; note?: string }): ReactNode {
  const [whole, setWhole] = useState(false);
  const cut = !whole && text.length > LONGEST_VALUE_SHOWN;
  return (
    <div className={when === 'before' || when === 'unchanged' ? 'value muted' : 'value'}>
      <span aria-hidden="true" data-sign={sign}>
        {sign}
      </span>
      <span className="visually-hidden">{when}: </span>
      <div>
        <code>{cut ? text.slice(0, LONGEST_VALUE_SHOWN) : text}</code>{' '}
        {cut && (
          <Button variant="link" className="short-list-more" onClick={() => setWhole(true)}>
            more…
          </Button>
        )}
        {note && <span className="muted">{note}</span>}
      </div>
    </div>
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
