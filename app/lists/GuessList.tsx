import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, useState, type ReactNode } from 'react';
import { groupBy, plural, type Uncertainty } from '../../src/core/api';
import { useAnalysis, useQuery, useSession, useView } from '../session/hooks';
import { isFiltered, selectionOf } from '../session/view';
import { Button } from '../ui/Button';
import { Choice } from '../ui/fields';
import { SelectLink } from '../ui/Links';
import { Prose } from '../ui/Prose';
import { Advice, GuessCard, useFirstSeenOrder } from './GuessAnswer';
import type { GuessView } from './queries';

/** What these files leave open: the guesses, and the gaps, each with the file that would close it. */
export function GuessList(): ReactNode {
  const openQuestions = useQuery(
    'openQuestions',
    useView((view) => view.filters),
  );
  const [chosen, setChosen] = useState<'guesses' | 'gaps'>();
  if (!openQuestions) return null;
  const { guesses, uncertainties } = openQuestions;
  const shown = chosen ?? (guesses.length > 0 || uncertainties.length === 0 ? 'guesses' : 'gaps');
  const options = [
    { value: 'guesses', label: 'Guesses' },
    { value: 'gaps', label: `What is uncertain (${uncertainties.length})` },
  ] as const;

  return (
    <>
      <div className="list-tools spread cluster">
        <Choice label="Show" options={options} value={shown} onChange={setChosen} />
      </div>
      {shown === 'guesses' ? <Guesses guesses={guesses} /> : <Gaps uncertainties={uncertainties} />}
    </>
  );
}

function Empty({ text }: { text: string }): ReactNode {
  return <p className="list-empty muted">{useView(isFiltered) ? 'Nothing passes the filters.' : text}</p>;
}

function Gaps({ uncertainties }: { uncertainties: Uncertainty[] }): ReactNode {
  if (uncertainties.length === 0) return <Empty text="These files leave nothing open." />;
  const byFile = [...groupBy(uncertainties, ({ settledBy }) => settledBy?.file)];
  return (
    <div className="scroller">
      {byFile.map(([file, gaps]) => (
        <div key={file ?? ''} className="guess-entry tight-stack">
          {gaps.map((gap) => (
            <Gap key={gap.id} gap={gap} />
          ))}
          <Advice advice={gaps[0]?.settledBy} />
        </div>
      ))}
    </div>
  );
}

function Guesses({ guesses }: { guesses: GuessView[] }): ReactNode {
  const { analysis } = useSession();
  const scroller = useRef<HTMLDivElement>(null);
  const anyFlipped = useAnalysis(({ settings }) => Object.keys(settings.guesses).length > 0);
  const ordered = useFirstSeenOrder(guesses);
  const virtualizer = useVirtualizer({
    count: ordered.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 130,
    getItemKey: (index) => ordered[index]!.id,
    overscan: 6,
  });

  if (guesses.length === 0 && !anyFlipped) return <Empty text="Nothing here rests on a guess." />;
  return (
    <>
      <div className="list-tools spread cluster">
        <span className="muted grow">Most important first</span>
        <Button onClick={() => analysis.flipAll(guesses)}>Flip all</Button>
        <Button disabled={!anyFlipped} onClick={() => void analysis.editSettings({ guesses: {} })}>
          Reset
        </Button>
      </div>
      <div ref={scroller} className="scroller">
        <div style={{ position: 'relative', height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ key, index, start }) => (
            <div
              key={key}
              ref={virtualizer.measureElement}
              data-index={index}
              className="guess-entry"
              style={{ position: 'absolute', top: start }}
            >
              <GuessEntry guess={ordered[index]!} />
            </div>
          ))}
        </div>
      </div>
    </>
  );
}

function GuessEntry({ guess }: { guess: GuessView }): ReactNode {
  return (
    <GuessCard guess={guess}>
      <SelectLink to={{ kind: 'guess', id: guess.id }}>
        {guess.affected > 0 ? `Decides ${plural(guess.affected, 'resource')}` : 'Details'}
      </SelectLink>
    </GuessCard>
  );
}

function Gap({ gap: { text, instances } }: { gap: Uncertainty }): ReactNode {
  return (
    <p>
      <Prose text={text} />{' '}
      {instances.length > 0 && (
        <SelectLink to={selectionOf('Uncertain resources', instances)}>
          Show {plural(instances.length, 'resource')}
        </SelectLink>
      )}
    </p>
  );
}
