import type { ReactNode } from 'react';
import { plural } from '../../src/core/api';
import { useAutosave, useSession } from '../session/hooks';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import './saved.css';

/** The start page's list of what this browser keeps. */
export function EntryList(): ReactNode {
  const { autosave } = useSession();
  const entries = useAutosave((state) => state.entries);
  if (entries.length === 0) return null;
  return (
    <section className="stack" aria-label="Kept in this browser">
      <div className="cluster spread">
        <h2 className="eyebrow">Kept in this browser</h2>
        <Button variant="link" onClick={() => void autosave.forget('all')}>
          Clear everything
        </Button>
      </div>
      <ul className="kept-list">
        {entries.map((entry) => {
          const { title, notes } = entry.work.notebook;
          const when = new Date(entry.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
          return (
            <li key={entry.id} className="cluster">
              <Button variant="link" onClick={() => void autosave.reopen(entry)}>
                {title || entry.name}
              </Button>
              <span className="muted">
                {[title && entry.name, plural(notes.length, 'note'), when].filter(Boolean).join(' · ')}
              </span>
              <Badge tone={entry.unredacted ? 'warning' : 'neutral'}>
                {entry.unredacted ? 'holds secrets' : 'redacted'}
              </Badge>
              <Button
                variant="quiet"
                aria-label={`Clear ${title || entry.name}`}
                onClick={() => void autosave.forget(entry.id)}
              >
                Clear
              </Button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
