import type { ReactNode } from 'react';
import { plural, type Headline } from '../../src/core/api';
import { GuessAnswer } from '../lists/GuessAnswer';
import { SEVERITY_TONES } from '../lists/rows';
import { goToList } from '../lists/Tabs';
import { useQuery, useSession } from '../session/hooks';
import { Badge, BasisTag } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Icon } from '../ui/Icon';
import { SelectLink } from '../ui/Links';
import { Paragraph, Prose } from '../ui/Prose';
import type { Overview } from '../worker/overview';
import type { HeadlineContext } from './queries';

/** In characters. A longer one is set smaller, to leave the graphs their room. */
const LONG_SENTENCE = 150;

/** The worst consequence; under it how the engines differ and the main cause, and beside it the guess that it rests on. */
export function HeadlineBar({ overview: { headline, tone, isQuiet } }: { overview: Overview }): ReactNode {
  const { audit, panels } = useSession();
  const context = useQuery('headlineContext');
  const { severity, difference, finding } = headline;
  return (
    <section className={`headline cluster headline-${tone}`} data-severity={severity} aria-label="Headline">
      <div className="headline-text">
        <HeadlineSentence {...headline} />
        {difference && <Paragraph className="headline-difference" text={difference} />}
      </div>
      {isQuiet && (
        <div className="headline-audit strip">
          <p>That says nothing of the next replacement.</p>
          <Button variant="primary" onClick={() => void audit.showAudit()}>
            Audit the stack
          </Button>
        </div>
      )}
      {context?.guess && (
        <div className="headline-guess strip">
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
      {/* Its line is held open until the answer is in, so that the graphs are laid out once. */}
      <p className="headline-leads muted">{context ? <Leads context={context} finding={finding} /> : '\u00a0'}</p>
    </section>
  );
}

export function HeadlineSentence({
  sentence,
  severity,
  basis,
}: Pick<Headline, 'sentence' | 'severity' | 'basis'>): ReactNode {
  return (
    <p className="headline-sentence" data-long={sentence.length > LONG_SENTENCE || undefined} aria-live="polite">
      <Prose text={sentence} />{' '}
      {severity !== 'none' && (
        <Badge tone={SEVERITY_TONES[severity]} title="The severity of the worst finding">
          {severity}
        </Badge>
      )}{' '}
      <BasisTag basis={basis} />
    </p>
  );
}

function Leads({ context, finding }: { context: HeadlineContext; finding: string | null }): ReactNode {
  const { panels, view } = useSession();
  const { cause, otherCauses, highFindings } = context;
  const open = (id: string): void => {
    panels.makeWayForInspector();
    void view.goTo({ kind: 'finding', id });
  };
  return (
    <>
      {finding && (
        <Button variant="link" onClick={() => open(finding)}>
          Why, and what to do
        </Button>
      )}
      {cause && (
        <span className="headline-cause">
          {otherCauses > 0 ? 'Main cause' : 'Cause'}:{' '}
          <SelectLink to={{ kind: 'cause', id: cause.id }}>
            <Prose text={cause.title} />
          </SelectLink>{' '}
          <span>({cause.summary})</span>
        </span>
      )}
      {otherCauses > 0 && (
        <Button variant="link" onClick={() => goToList(panels, 'changes')}>
          {plural(otherCauses, 'other cause')}
        </Button>
      )}
      {highFindings > 0 && (
        <Button variant="link" className="headline-findings danger" onClick={() => goToList(panels, 'findings')}>
          <Icon name="warning" /> {plural(highFindings, 'high-severity finding')}
        </Button>
      )}
    </>
  );
}
