/** The inspector for what the analysis claims: a difference, a finding or a guess. */
import type { ReactNode } from 'react';
import { listInWords, plural } from '../../src/core/api';
import { Advice, GuessCard } from '../lists/GuessAnswer';
import { DIVERGENCE_HEADINGS, SEVERITY_TONES } from '../lists/rows';
import { useQuery, useSession } from '../session/hooks';
import { Badge, BasisTag } from '../ui/Badge';
import { Button } from '../ui/Button';
import { StepLink } from '../ui/Links';
import { Paragraph, Prose } from '../ui/Prose';
import { Fixes } from './Fixes';
import { Gone, Lede, ListSection, Resources, RestsOn, Section } from './parts';

export function DivergenceDetails({ id }: { id: string }): ReactNode {
  const view = useQuery('inspectDivergence', id);
  if (!view) return view === null && <Gone what="difference" />;
  const { divergence, witness, keptBy } = view;
  return (
    <>
      <Lede title={divergence.title}>
        <div className="cluster">
          <Badge tone="difference">{DIVERGENCE_HEADINGS[divergence.kind].toLowerCase()}</Badge>
          <BasisTag basis={divergence.basis} />
        </div>
        <Paragraph text={divergence.sentence} />
      </Lede>
      {divergence.kind === 'order' && (
        <Section title={`Only ${keptBy} guarantees`}>
          <ol className="chain">
            {witness.map((step, index) => (
              <li key={step.id}>
                {index === 0 ? 'first' : 'then'} <StepLink step={step} />
              </li>
            ))}
          </ol>
          <p className="muted">
            The other engine runs them {divergence.opposite ? 'the other way round' : 'in either order'}.{' '}
            {divergence.count > 1 && `${plural(divergence.count, 'step')} wait for the same reason.`}
          </p>
        </Section>
      )}
      <Fixes claim={id} advice={divergence.advice} />
      <Resources title="Resources" resources={view.resources} />
      <RestsOn guesses={view.restsOn} />
    </>
  );
}

export function FindingDetails({ id }: { id: string }): ReactNode {
  const { analysis, playback } = useSession();
  const view = useQuery('inspectFinding', id);
  if (!view) return view === null && <Gone what="finding" />;
  const { finding } = view;
  const { moment, unluckyOrder } = finding;
  const playUnluckyOrder = async (): Promise<void> => {
    await analysis.editSettings({ unluckyOrder });
    playback.seek(0);
    playback.toggle();
  };
  return (
    <>
      <Lede title={finding.title}>
        <div className="cluster">
          <Badge tone={SEVERITY_TONES[finding.severity]}>{finding.severity}</Badge>
          <Badge>{finding.kind}</Badge>
          <BasisTag basis={finding.basis} />
          <span className="muted">on {listInWords(view.engines)}</span>
        </div>
        <Paragraph text={finding.message} />
        {(moment || unluckyOrder) && (
          <div className="cluster">
            {unluckyOrder && (
              <Button icon="play" onClick={() => void playUnluckyOrder()}>
                Play the unlucky order
              </Button>
            )}
            {moment && (
              <Button onClick={() => void playback.seekTo({ ...moment, at: 'start' })}>Go to the moment</Button>
            )}
          </div>
        )}
      </Lede>
      <ListSection title="Evidence" items={finding.evidence} className="tight-stack evidence">
        {(line) => <Prose text={line} />}
      </ListSection>
      <Fixes claim={id} advice={finding.advice} />
      <Resources title="What suffers" resources={view.resources} />
      <Resources title="Because of" resources={view.causedBy} />
      <RestsOn guesses={view.restsOn} />
    </>
  );
}

export function GuessDetails({ id }: { id: string }): ReactNode {
  const view = useQuery('inspectGuess', id);
  if (!view) return view === null && <Gone what="guess" />;
  return (
    <>
      <Lede title="A guess">
        <GuessCard guess={view.guess} />
        <Advice advice={view.guess.settledBy} />
      </Lede>
      <Resources title="It is about" resources={view.subjects} />
      <Resources title="It decides the fate of" resources={view.affects} />
    </>
  );
}
