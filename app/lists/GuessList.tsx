import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, type ReactNode } from 'react';
import type { Uncertainty } from '../../src/core/analysis/analysis';
import { plural } from '../../src/core/util/words';
import { answerGuesses } from '../store/choices';
import { useQuery } from '../store/query';
import { updateSettings, useSession } from '../store/session';
import { select } from '../store/view';
import { Button } from '../ui/Button';
import { Prose } from '../ui/Prose';
import { Advice, GuessCard } from './GuessAnswer';
import type { GuessView } from './queries';
import { selectionOf } from './selection';
import './guesses.css';

/** What these files leave open: first the gaps, each with the file that would close it, then the guesses. */
export function GuessList(): ReactNode {
  const doubts = useQuery('doubts');
  return doubts && <Doubts {...doubts} />;
}

function Doubts({ guesses, uncertainties }: { guesses: GuessView[]; uncertainties: Uncertainty[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const entries: (() => ReactNode)[] = [
    ...(uncertainties.length > 0 ? [() => <h2 className="eyebrow">Uncertain in this plan</h2>] : []),
    ...uncertainties.map((uncertainty) => () => <UncertaintyEntry uncertainty={uncertainty} />),
    ...(guesses.length > 0 ? [() => <AllGuesses guesses={guesses} />] : []),
    ...guesses.map((guess) => () => <GuessEntry guess={guess} />),
  ];
  const virtualizer = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 130,
    overscan: 6,
  });

  if (entries.length === 0) return <p className="list-empty">Nothing here rests on a guess.</p>;
  return (
    <div ref={scroller} className="guess-list">
      <div style={{ position: 'relative', height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            ref={virtualizer.measureElement}
            data-index={index}
            className="guess-entry stack"
            style={{ top: start }}
          >
            {entries[index]?.()}
          </div>
        ))}
      </div>
    </div>
  );
}

function AllGuesses({ guesses }: { guesses: GuessView[] }): ReactNode {
  const anyFlipped = useSession(({ settings }) => Object.keys(settings.guesses).length > 0);
  return (
    <div className="cluster">
      <h2 className="eyebrow">Guesses</h2>
      <Button onClick={() => answerGuesses(guesses.map((guess) => [guess, !guess.suggested]))}>Flip all</Button>
      <Button disabled={!anyFlipped} onClick={() => void updateSettings({ guesses: {} })}>
        Reset
      </Button>
    </div>
  );
}

function GuessEntry({ guess }: { guess: GuessView }): ReactNode {
  return (
    <GuessCard guess={guess}>
      <Button variant="link" onClick={() => select({ kind: 'guess', id: guess.id })}>
        {guess.affected > 0 ? `Decides ${plural(guess.affected, 'resource')}` : 'Details'}
      </Button>
    </GuessCard>
  );
}

function UncertaintyEntry({ uncertainty: { text, instances, settledBy } }: { uncertainty: Uncertainty }): ReactNode {
  return (
    <>
      <p>
        <Prose text={text} />{' '}
        {instances.length > 0 && (
          <Button variant="link" onClick={() => select(selectionOf('Uncertain resources', instances))}>
            Show {plural(instances.length, 'resource')}
          </Button>
        )}
      </p>
      <Advice advice={settledBy} />
    </>
  );
}
