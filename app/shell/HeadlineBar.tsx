import { useState, type ReactNode } from 'react';
import { plural, type Headline } from '../../src/core/api';
import { GuessChoice } from '../lists/GuessAnswer';
import type { GuessView } from '../lists/queries';
import { SEVERITY_TONES } from '../lists/rows';
import { goToList } from '../lists/Tabs';
import { useQuery, useSession } from '../session/hooks';
import { Badge, BasisTag } from '../ui/Badge';
import { Button } from '../ui/Button';
import { SelectLink } from '../ui/Links';
import { Paragraph, Prose } from '../ui/Prose';
import type { Overview } from '../worker/overview';

/** The worst consequence; after it how the engines differ and the main cause, and beside it the guess that it rests on. */
export function HeadlineBar({ overview }: { overview: Overview }): ReactNode {
  const { audit } = useSession();
  const { headline, tone, isQuiet } = overview;
  return (
    <section className={`headline headline-${tone}`} data-severity={headline.severity} aria-label="Headline">
      {isQuiet && (
        <div className="headline-aside headline-audit strip">
          That says nothing of the next replacement.
          <Button variant="primary" onClick={() => void audit.showAudit()}>
            Audit the stack
          </Button>
        </div>
      )}
      <HeadlineGuess key={String(overview.isFromAudit)} overview={overview} />
      <div>
        <HeadlineSentence {...headline} />{' '}
        {headline.difference && <Paragraph className="headline-difference" text={headline.difference} />}
        <Leads overview={overview} />
      </div>
    </section>
  );
}

/** Where the main clause ends. */
const FIRST_BREAK = /(?<=\.) |(?<=,) (?=if )/;

/** The main clause stands out, and what qualifies or explains it follows in plain type. */
export function HeadlineSentence({
  sentence,
  severity,
  basis,
}: Pick<Headline, 'sentence' | 'severity' | 'basis'>): ReactNode {
  const [first = '', ...rest] = sentence.split(FIRST_BREAK);
  return (
    <p className="headline-sentence" aria-live="polite">
      <strong>
        <Prose text={first} />
      </strong>{' '}
      <Prose text={rest.join(' ')} />{' '}
      <span className="headline-tags">
        {severity !== 'none' && (
          <Badge tone={SEVERITY_TONES[severity]} title="The severity of the worst finding">
            {severity}
          </Badge>
        )}{' '}
        <BasisTag basis={basis} />
      </span>
    </p>
  );
}

/** A question that the reader has answered here stays, even if the answer makes another matter more. */
function HeadlineGuess({ overview }: { overview: Overview }): ReactNode {
  const { panels } = useSession();
  const asked = useQuery('headlineGuess');
  const [answered, setAnswered] = useState<GuessView>();
  const { guess: foremost, others = 0 } = overview.headlineGuess ?? asked ?? {};
  const guess = answered ?? foremost;
  // Its place is held until the answer is in, so that the graphs are laid out once.
  if (guess === undefined && overview.headline.guesses.length > 0)
    return <div className="headline-aside headline-guess" />;
  if (!guess) return null;
  return (
    <div className="headline-aside headline-guess strip" onChange={() => setAnswered(guess)}>
      <span className="grow excerpt" title={guess.question}>
        <Prose text={guess.question} />
      </span>
      {others > 0 && (
        <Button
          variant="link"
          title={plural(others, 'further guess', 'further guesses')}
          onClick={() => goToList(panels, 'guesses')}
        >
          +{others}
        </Button>
      )}
      <GuessChoice guess={guess} />
    </div>
  );
}

function Leads({ overview: { cause, headline } }: { overview: Overview }): ReactNode {
  const { panels, view } = useSession();
  const { finding } = headline;
  const open = (id: string): void => {
    panels.makeWayForInspector();
    void view.goTo({ kind: 'finding', id });
  };
  return (
    <p className="headline-leads muted">
      {finding && (
        <Button variant="link" onClick={() => open(finding)}>
          Why, and what to do
        </Button>
      )}{' '}
      {cause && (
        <span>
          {cause.others > 0 ? 'Main cause' : 'Cause'}:{' '}
          <SelectLink to={{ kind: 'cause', id: cause.id }} title={cause.title}>
            <Prose text={cause.title} />
          </SelectLink>{' '}
          ({cause.summary})
        </span>
      )}{' '}
      {cause && cause.others > 0 && (
        <Button variant="link" onClick={() => goToList(panels, 'changes')}>
          {plural(cause.others, 'other cause')}
        </Button>
      )}
    </p>
  );
}
