import { useState, type ReactNode } from 'react';
import { plural, type DiffLine } from '../../src/core/api';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import './diff.css';

const SIGN_WORDS = { '+': 'added', '-': 'removed', '~': 'changed', ' ': '' };
const PAGE = 400;

/** The first lines, and more on request. A line that forces a replacement always shows. */
export function Diff({ lines, limit = 24 }: { lines: DiffLine[]; limit?: number }): ReactNode {
  const [pages, setPages] = useState(0);
  const most = lines.length <= limit + 3 ? lines.length : limit + pages * PAGE;
  const shown = lines.filter(({ forces }, place) => forces || place < most);
  if (lines.length === 0) return null;
  return (
    <>
      <ul className="diff">
        {shown.map(({ sign, depth, text, remark, forces }, place) => (
          <li key={place} data-change={SIGN_WORDS[sign]}>
            <span aria-hidden="true">{sign === '-' ? '−' : sign}</span>
            <span style={{ marginLeft: `${depth * 2}ch` }}>
              {sign !== ' ' && <span className="visually-hidden">{SIGN_WORDS[sign]}: </span>}
              {text} {remark && <span className="muted"># {remark} </span>}
              {forces && <Badge tone="danger">forces replacement</Badge>}
            </span>
          </li>
        ))}
      </ul>
      {shown.length < lines.length && (
        <Button variant="link" className="short-list-more" onClick={() => setPages(pages + 1)}>
          {plural(lines.length - shown.length, 'more line')}…
        </Button>
      )}
    </>
  );
}
