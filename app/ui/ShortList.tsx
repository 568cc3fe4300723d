import { useState, type ReactNode } from 'react';
import { Button } from './Button';
import { formatCount } from './format';

const PAGE = 50;

export interface ShortListProps<Item> {
  items: readonly Item[];
  /** How many show at first. */
  limit?: number;
  className?: string;
  children(item: Item): ReactNode;
}

/** The first few items, and more on request. */
export function ShortList<Item>({ items, limit = 5, className, children }: ShortListProps<Item>): ReactNode {
  const [pages, setPages] = useState(0);
  // "1 more" would take the room of the item that it hides.
  const shown = items.length <= limit + 1 ? items : items.slice(0, limit + pages * PAGE);
  const hidden = items.length - shown.length;
  return (
    <ul className={className ?? 'tight-stack'}>
      {shown.map((item, index) => (
        <li key={index}>{children(item)}</li>
      ))}
      {hidden > 0 && (
        <li>
          <Button variant="link" className="short-list-more" onClick={() => setPages(pages + 1)}>
            {formatCount(hidden)} more…
          </Button>
        </li>
      )}
    </ul>
  );
}
