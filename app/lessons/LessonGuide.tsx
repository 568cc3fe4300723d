import { useEffect, useRef, type ReactNode } from 'react';
import { Slide } from '../notes/Slide';
import { useLesson, useSession } from '../session/hooks';
import type { Session } from '../session/session';
import { Button, IconButton } from '../ui/Button';
import { ExerciseCheck } from './ExerciseCheck';
import type { LessonProgress } from './player';
import './guide.css';

export function LessonGuide(): ReactNode {
  const progress = useLesson((state) => state.progress);
  return progress && <Guide progress={progress} />;
}

function onwardFrom(
  { lesson, navigation }: Session,
  { card, cards, steps, index }: LessonProgress,
): { label: string; go(): void } {
  if (index < steps.length - 1) return { label: 'Next', go: () => lesson.goToStep(index + 1) };
  const following = cards[cards.indexOf(card) + 1];
  if (following) return { label: 'Next lesson', go: () => void lesson.start(following) };
  return { label: 'All lessons', go: () => navigation.goToStart() };
}

function Guide({ progress }: { progress: LessonProgress }): ReactNode {
  const session = useSession();
  const { card, steps, index, busy } = progress;
  const onwardButton = useRef<HTMLButtonElement>(null);
  // The page is drawn anew for each recording, which would leave the keyboard nowhere.
  useEffect(() => onwardButton.current?.focus({ preventScroll: true }), []);
  const step = steps[index];
  if (!step) return null;
  const { part, note } = step;
  const onward = onwardFrom(session, progress);
  const header = (
    <header className="cluster">
      <Button icon="left" aria-disabled={index === 0} onClick={() => index > 0 && session.lesson.goToStep(index - 1)}>
        Back
      </Button>
      <Button ref={onwardButton} variant="primary" onClick={onward.go}>
        {onward.label}
      </Button>
      <h2>{card.title}</h2>
      <span className="muted">
        {index + 1} of {steps.length}
      </span>
      <Button variant="quiet" onClick={() => session.lesson.goToPlayground()}>
        Open in the playground
      </Button>
      <IconButton icon="close" label="Leave the lesson" onClick={() => session.lesson.leave()} />
    </header>
  );

  return (
    <section className="lesson" aria-label="Lesson" aria-busy={busy}>
      <Slide
        notes={part.notes}
        note={note}
        header={header}
        onAnswer={(choice) => session.lesson.goToStep(index, choice)}
      >
        {note.exercise && !busy && <ExerciseCheck key={note.id} exercise={note.exercise} />}
      </Slide>
    </section>
  );
}
