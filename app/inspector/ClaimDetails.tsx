/** The inspector for what the analysis claims: a difference, a finding or a guess. */
import type { ReactNode } from 'react';
import { listInWords } from '../../src/core/api';
import { Advice, GuessCard } from '../lists/GuessAnswer';
import { DIVERGENCE_HEADINGS, FINDING_NAMES, SEVERITY_TONES } from '../lists/rows';
import { useQuery, useSession } from '../session/hooks';
import { Badge, BasisTag } from '../ui/Badge';
import { Button } from '../ui/Button';
import { StepLink } from '../ui/Links';
import { Paragraph, Prose } from '../ui/Prose';
import { Fixes } from './Fixes';
import { Cards, Gone, Lede, ListSection, Resources, RestsOn, Section } from './parts';
import { Tallies } from './Tallies';

export function DivergenceDetails({ id }: { id: string }): ReactNode {
  const view = useQuery('inspectDivergence', id);
  if (!view) return view === null && <Gone what="difference" />;
  const { divergence, witness, keptBy } = view;
  return (
    <>
      <Lede title={divergence.title}>
        <div className="cluster">
          {divergence.severity && <Badge tone={SEVERITY_TONES[divergence.severity]}>{divergence.severity}</Badge>}
          <Badge tone="difference">{DIVERGENCE_HEADINGS[divergence.kind].toLowerCase()}</Badge>
          <BasisTag basis={divergence.basis} />
        </div>
        <Paragraph text={divergence.sentence} />
        {divergence.kind !== 'possible' && <Tallies tallies={view.tallies} />}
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
        </Section>
      )}
      <Fixes claim={id} advice={divergence.advice} />
      <Cards title="Findings" cards={view.findings} />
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
    await analysis.editSettings({ unluckyOrder, playFailures: true });
    playback.seek(0);
    playback.toggle();
  };
  return (
    <>
      <Lede title={finding.title}>
        <div className="cluster">
          <Badge tone={SEVERITY_TONES[finding.severity]}>{finding.severity}</Badge>
          <Badge title={finding.kind}>{FINDING_NAMES[finding.kind]}</Badge>
          <BasisTag basis={finding.basis} />
          <span className="muted">on {listInWords(view.engines)}</span>
        </div>
        <Paragraph text={finding.message} />
        {finding.endings.length > 0 ? (
          <ul className="well tight-stack" aria-label="On each engine">
            {finding.endings.map((line) => (
              <li key={line}>
                <Prose text={line} />
              </li>
            ))}
          </ul>
        ) : (
          finding.instances.length > 0 && <Tallies tallies={view.tallies} />
        )}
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
      <Fixes claim={id} advice={finding.advice} />
      <ListSection title="Evidence" items={finding.evidence} className="tight-stack evidence">
        {(line) => <Prose text={line} />}
      </ListSection>
      <Resources title="Affected" resources={view.resources} />
      <Resources title="Caused by" resources={view.causedBy} />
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
      <Resources title="It decides the action for" resources={view.affects} />
    </>
  );
}
