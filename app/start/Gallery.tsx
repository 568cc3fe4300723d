import type { ReactNode } from 'react';

interface GalleryProps {
  label: string;
  heading: string;
  /** An `ol` is numbered. */
  list: 'ul' | 'ol';
  cards: { title: string; summary: string; contents?: string; open(): unknown }[];
}

export function Gallery({ label, heading, list: List, cards }: GalleryProps): ReactNode {
  if (cards.length === 0) return null;
  return (
    <section className="stack" aria-label={label}>
      <h2 className="eyebrow">{heading}</h2>
      <List className="cards">
        {cards.map(({ title, summary, contents, open }) => (
          <li key={title}>
            <button type="button" className="card column" onClick={open}>
              <strong>{title}</strong>
              <span className="muted">{summary}</span>
              {contents && <small className="muted">{contents}</small>}
            </button>
          </li>
        ))}
      </List>
    </section>
  );
}
