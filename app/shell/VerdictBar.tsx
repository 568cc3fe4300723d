import type { ReactNode } from 'react';
import { plural } from '../../src/core/api';
import { GuessAnswer } from '../lists/GuessAnswer';
import { goToList } from '../lists/Tabs';
import { useQuery, useSession } from '../session/hooks';
import { BasisTag } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Icon } from '../ui/Icon';
import { SelectLink } from '../ui/Links';
import { Prose } from '../ui/Prose';
import type { Overview } from '../worker/overview';
import type { VerdictContext } from './queries';

/** In characters. A longer one is set smaller, to leave the graphs their room. */
const LONG_SENTENCE = 150;

/** The answer in a sentence; under it the main cause, and beside it the guess that it rests on. */
export function VerdictBar({ overview: { verdict, loggedFailure } }: { overview: Overview }): ReactNode {
  const { panels } = useSession();
  const context = useQuery('verdictContext');
  return (
    <section className={`verdict cluster verdict-${loggedFailure ? 'blocked' : verdict.tone}`} aria-label="Verdict">
      <div className="verdict-text">
        <p
          className="verdict-sentence"
          data-long={verdict.sentence.length > LONG_SENTENCE || loggedFailure !== null || undefined}
          aria-live="polite"
        >
          {loggedFailure && (
            <>
              <strong className="danger">{loggedFailure}</strong> <BasisTag basis="observed" /> Had all gone to
              plan:{' '}
            </>
          )}
          <Prose text={verdict.sentence} /> <BasisTag basis={verdict.basis} />
        </p>
        {/* Its line is held open until the answer is in, so that the graphs are laid out once. */}
        <p className="verdict-leads muted">{context ? <Leads context={context} /> : '\u00a0'}</p>
      </div>
      {context?.guess && (
        <div className="verdict-guess strip">
          <p>
            <Prose text={context.guess.question} />{' '}
            {context.otherGuesses > 0 && (
              <Button variant="link" onClick={() => goToList(panels, 'guesses')}>
                +{plural(context.otherGuesses, 'guess', 'guesses')}
              </Button>
            )}
          </p>
          <GuessAnswer guess={context.guess} />
        </div>
      )}
    </section>
  );
}

function Leads({ context: { cause, otherCauses, highFindings } }: { context: VerdictContext }): ReactNode {
  const { panels } = useSession();
  return (
    <>
      {cause && (
        <span>
          {otherCauses > 0 ? 'Cause of the most changes' : 'Cause of the changes'}:{' '}
          <SelectLink to={{ kind: 'cause', id: cause.id }}>
            <Prose text={cause.title} />
          </SelectLink>{' '}
          ({cause.summary})
        </span>
      )}
      {otherCauses > 0 && (
        <Button variant="link" onClick={() => goToList(panels, 'changes')}>
          {plural(otherCauses, 'other cause')}
        </Button>
      )}
      {highFindings > 0 && (
        <Button variant="link" className="verdict-findings danger" onClick={() => goToList(panels, 'findings')}>
          <Icon name="warning" /> {plural(highFindings, 'serious finding')}
        </Button>
      )}
    </>
  );
}
