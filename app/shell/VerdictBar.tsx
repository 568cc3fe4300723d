import type { ReactNode } from 'react';
import { plural } from '../../src/core/api';
import { GuessAnswer } from '../lists/GuessAnswer';
import { goToList } from '../lists/Tabs';
import { useQuery } from '../store/query';
import { select } from '../store/view';
import { BasisTag } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Icon } from '../ui/Icon';
import { Prose } from '../ui/Prose';
import type { Overview } from '../worker/overview';
import type { Gist } from './queries';

/** In characters. A longer one is set smaller, to leave the graphs their room. */
const LONG_SENTENCE = 150;

/** The answer in a sentence; under it the main cause, and beside it the guess that it rests on. */
export function VerdictBar({ overview: { verdict, mishap } }: { overview: Overview }): ReactNode {
  const gist = useQuery('gist');
  return (
    <section className={`verdict verdict-${mishap ? 'blocked' : verdict.tone}`} aria-label="Verdict">
      <div className="verdict-text">
        <p
          className="verdict-sentence"
          data-long={verdict.sentence.length > LONG_SENTENCE || mishap !== null || undefined}
          aria-live="polite"
        >
          {mishap && (
            <>
              <strong className="verdict-mishap">{mishap}</strong> <BasisTag basis="observed" /> Had all gone to
              plan:{' '}
            </>
          )}
          <Prose text={verdict.sentence} /> <BasisTag basis={verdict.basis} />
        </p>
        {/* Its line is held open until the answer is in, so that the graphs are laid out once. */}
        <p className="verdict-leads">{gist ? <Leads gist={gist} /> : '\u00a0'}</p>
      </div>
      {gist?.guess && (
        <div className="verdict-guess">
          <p>
            <Prose text={gist.guess.question} />{' '}
            {gist.otherGuesses > 0 && (
              <Button variant="link" onClick={() => goToList('guesses')}>
                +{plural(gist.otherGuesses, 'guess', 'guesses')}
              </Button>
            )}
          </p>
          <GuessAnswer guess={gist.guess} />
        </div>
      )}
    </section>
  );
}

function Leads({ gist: { cause, otherCauses, highFindings } }: { gist: Gist }): ReactNode {
  return (
    <>
      {cause && (
        <span>
          {otherCauses > 0 ? 'Cause of the most changes' : 'Cause of the changes'}:{' '}
          <Button variant="link" onClick={() => select({ kind: 'cause', id: cause.id })}>
            <Prose text={cause.title} />
          </Button>{' '}
          ({cause.summary})
        </span>
      )}
      {otherCauses > 0 && (
        <Button variant="link" onClick={() => goToList('changes')}>
          {plural(otherCauses, 'other cause')}
        </Button>
      )}
      {highFindings > 0 && (
        <Button variant="link" className="verdict-findings" onClick={() => goToList('findings')}>
          <Icon name="warning" /> {plural(highFindings, 'serious finding')}
        </Button>
      )}
    </>
  );
}
