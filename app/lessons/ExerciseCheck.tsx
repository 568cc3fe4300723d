import { useState, type ReactNode } from 'react';
import { useAnalysis, usePlayground, useQuery, useSession } from '../session/hooks';
import { Button } from '../ui/Button';
import { Paragraph, Prose } from '../ui/Prose';
import type { Exercise } from './lesson';

/** Says after every edit what is still wrong with the apply. */
export function ExerciseCheck({ exercise }: { exercise: Exercise }): ReactNode {
  const { lesson } = useSession();
  const { goal, hint, solution, explanation } = exercise;
  const unmet = useQuery('unmetGoal', goal);
  // A warning means that a real engine might refuse it, or do something else.
  const isDoubted = usePlayground(({ problems }) => problems.length > 0);
  const isExperiment = useAnalysis(({ overview }) => !!overview?.experiment);
  const [hinted, setHinted] = useState(false);
  if (!unmet) return null;
  const faults = isDoubted ? ['Mend what is listed under the editor.'] : unmet;
  const isSolved = faults.length === 0;
  const words = isSolved
    ? [explanation]
    : [...faults, isExperiment ? 'An experiment does not count: edit the HCL.' : ''];
  return (
    <>
      <div className="exercise cluster" data-solved={isSolved}>
        <p>
          <strong>{isSolved ? 'Solved.' : 'Not yet.'}</strong> <Prose text={words.join(' ')} />
        </p>
        {!isSolved && (
          <Button onClick={() => (hinted ? void lesson.showSource(solution) : setHinted(true))}>
            {hinted ? 'Show a solution' : 'Hint'}
          </Button>
        )}
        <Button variant="quiet" onClick={() => void lesson.showSource(undefined)}>
          Start again
        </Button>
      </div>
      {hinted && !isSolved && <Paragraph className="muted" text={hint} />}
    </>
  );
}
