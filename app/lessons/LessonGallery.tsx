import { useEffect, useState, type ReactNode } from 'react';
import { useSession } from '../session/hooks';
import { readCards } from './files';
import type { LessonCard } from './lesson';
import './gallery.css';

export function LessonGallery(): ReactNode {
  const { lesson } = useSession();
  const [cards, setCards] = useState<LessonCard[]>([]);
  useEffect(() => {
    // A copy of the site may be served without its lessons.
    readCards().then(setCards, () => setCards([]));
  }, []);
  if (cards.length === 0) return null;
  return (
    <section className="stack" aria-label="Lessons">
      <h2 className="eyebrow">Or learn how replacement works</h2>
      <ol className="cards lesson-cards">
        {cards.map((card) => (
          <li key={card.file}>
            <button type="button" className="card" onClick={() => void lesson.start(card, cards)}>
              <strong>{card.title}</strong>
              <span>{card.summary}</span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
