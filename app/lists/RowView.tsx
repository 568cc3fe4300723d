import type { ReactNode } from 'react';
import { ActionMark, Badge, BasisTag } from '../ui/Badge';
import { formatCount } from '../ui/format';
import { Breakable, Prose } from '../ui/Prose';
import type { RowContent } from './rows';
import './rows.css';

export function RowView({ row }: { row: RowContent }): ReactNode {
  const tags = row.tags?.map(({ tone, text }) => (
    <Badge key={text} tone={tone}>
      {text}
    </Badge>
  ));
  const count = row.count !== undefined && <span className="row-count muted">{formatCount(row.count)}</span>;

  if (row.look === 'heading') {
    return (
      <span className="row-line grow">
        <span className="grow eyebrow">{row.title}</span>
        {count}
      </span>
    );
  }
  if (row.look === 'resource') {
    return (
      <span className="row-line grow">
        {row.decision && <ActionMark kind={row.decision} />}
        <span className="grow">
          <Breakable text={row.title} /> {tags}
          {row.scope && <span className="row-scope muted">{row.scope}</span>}
        </span>
        {count}
      </span>
    );
  }
  return (
    <span className="row-card grow stack">
      <strong>
        <Prose text={row.title} />
      </strong>
      {(row.basis ?? row.subject) && (
        <span className="row-facts cluster">
          {tags}
          {row.basis && <BasisTag basis={row.basis} />}
          <span>
            <Breakable text={row.subject ?? ''} />
          </span>
        </span>
      )}
      {row.text && (
        <span className="row-text muted excerpt">
          <Prose text={row.text} />
        </span>
      )}
    </span>
  );
}
