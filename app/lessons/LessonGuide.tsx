import { useEffect, useRef, type ReactNode } from 'react';
import { Ask } from '../notes/NoteOverlay';
import { closeInvestigation } from '../store/session';
import { Button, IconButton } from '../ui/Button';
import { Prose } from '../ui/Prose';
import { goToStep, leaveLesson, startLesson, useWalk, type Walk } from './walk';
import './guide.css';

export function LessonGuide(): ReactNode {
  const walk = useWalk((state) => state.walk);
  return walk && <Guide walk={walk} />;
}

function onwardFrom({ card, cards, steps, index }: Walk): { label: string; go(): void } {
  if (index < steps.length - 1) return { label: 'Next', go: () => goToStep(index + 1) };
  const following = cards[cards.indexOf(card) + 1];
  if (following) return { label: 'Next lesson', go: () => void startLesson(following, cards) };
  return { label: 'All lessons', go: closeInvestigation };
}

function Guide({ walk }: { walk: Walk }): ReactNode {
  const { card, steps, index, busy } = walk;
  const onwardButton = useRef<HTMLButtonElement>(null);
  // The page is drawn anew for each recording, which would leave the keyboard nowhere, and a phone scrolled past the text.
  useEffect(() => {
    onwardButton.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  const step = steps[index];
  if (!step) return null;
  const { note, hcl } = step;
  const onward = onwardFrom(walk);

  return (
    <section className="lesson" aria-label="Lesson" aria-busy={busy}>
      <div className="lesson-walk">
        <header>
          <Button icon="left" aria-disabled={index === 0} onClick={() => index > 0 && goToStep(index - 1)}>
            Back
          </Button>
          <Button ref={onwardButton} variant="primary" onClick={onward.go}>
            {onward.label}
          </Button>
          <h2>{card.title}</h2>
          <span className="muted">
            {index + 1} of {steps.length}
          </span>
          <IconButton icon="close" label="Leave the lesson" onClick={leaveLesson} />
        </header>
        <div className="stack" aria-live="polite">
          <p>
            <Prose text={note.text} />
          </p>
          {note.question && <Ask key={note.id} question={note.question} onAnswer={() => goToStep(index, true)} />}
        </div>
      </div>
      {hcl && (
        <pre className="lesson-code">
          <code>{hcl}</code>
        </pre>
      )}
    </section>
  );
}
