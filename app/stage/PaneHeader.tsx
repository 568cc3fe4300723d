import type { ReactNode } from 'react';
import { groupBy, plural, type PulumiProfileKey } from '../../src/core/api';
import { GuessChoice } from '../lists/GuessAnswer';
import { useAnalysis, usePlayback, useSession, useStage } from '../session/hooks';
import { selectionOf } from '../session/view';
import { Badge } from '../ui/Badge';
import { Icon } from '../ui/Icon';
import { SelectLink } from '../ui/Links';
import { Popover } from '../ui/Popover';
import { Paragraph, Prose } from '../ui/Prose';
import { Failure } from './Failure';
import { PROFILE_BADGES, shortOrder, stepText } from './notation';
import type { OrderedStep, PaneSummary } from './pane-summary';

const GROUPS = {
  recorded: 'Today',
  proposal: 'Proposals, not implemented',
};

const SOURCES = {
  recorded: 'From the log.',
  predicted: 'From your files and this engine’s rules.',
  previewed: 'From the preview, which has no times.',
  'no change': 'A stack export holds only what exists.',
};

export function PaneHeader({ label, summary }: { label: string; summary: PaneSummary | undefined }): ReactNode {
  const engine = useAnalysis((analysis) => analysis.settings.engine);
  // One pane's order means little without the other's beside it.
  const brief = useStage(({ picture }) => picture?.panes.every((pane) => pane.stepCount === shortOrder(pane).length));
  const profile = summary?.profiles.find(({ key }) => key === engine);
  const badge = profile && PROFILE_BADGES[profile.status];
  const naming = summary?.naming;

  return (
    <header className="pane-header">
      <div className="pane-title cluster">
        <h2 className={profile ? 'visually-hidden' : ''}>{label}</h2>
        {summary && profile && <ProfileChooser summary={summary} engine={engine} />}
        {summary && <PaneEnding summary={summary} />}
        {summary && (
          <span className={summary.source === 'predicted' ? 'pane-aside' : undefined}>
            <Badge tone={summary.source === 'recorded' ? 'good' : 'neutral'} title={SOURCES[summary.source]}>
              {summary.source}
            </Badge>
          </span>
        )}
        {badge && <Badge tone="warning">{badge}</Badge>}
        {summary && (
          <span className={brief ? 'pane-order muted' : 'pane-order pane-aside muted'}>
            {brief
              ? summary.order.map((step) => <OrderToken key={step.id} step={step} summary={summary} />)
              : plural(summary.stepCount, 'step')}
          </span>
        )}
      </div>
      {badge && !naming && <p className="pane-notice spread strip">{profile.summary}</p>}
      {naming && (
        <div className="pane-notice spread strip" title={naming.why}>
          <span>
            Assumed: <Prose text={naming.question} />
          </span>
          <GuessChoice guess={naming} />
        </div>
      )}
      {summary && summary.caveats.length > 0 && <Caveats caveats={summary.caveats} />}
    </header>
  );
}

/** How the apply ends. One that does not finish opens on where it stops, and what that leaves behind. */
function PaneEnding({ summary: { label, side, ending, failure } }: { summary: PaneSummary }): ReactNode {
  if (!ending) return null;
  const { text, isHarmful, instances } = ending;
  const words = <span data-testid={`ending-${side}`}>{text}</span>;
  const className = isHarmful ? 'pane-ending pane-harm' : 'pane-ending muted';
  if (failure) {
    const face = (
      <>
        {words} <Icon name="down" />
      </>
    );
    return (
      <Popover name={`Failure on ${label}`} face={face} className={className} title="Where it stops, and what is left">
        {(close) => <Failure label={label} account={failure} onLeave={close} />}
      </Popover>
    );
  }
  if (instances.length === 0) return <span className={className}>{words}</span>;
  return (
    <SelectLink className={className} to={selectionOf(`${label}: ${text}`, instances)}>
      {words}
    </SelectLink>
  );
}

function ProfileChooser({ summary, engine }: { summary: PaneSummary; engine: PulumiProfileKey }): ReactNode {
  const { analysis } = useSession();
  return (
    <select
      className="pane-profile quiet-select"
      aria-label="Pulumi profile"
      value={engine}
      onChange={(event) => void analysis.editSettings({ engine: event.target.value as PulumiProfileKey })}
    >
      {[...groupBy(summary.profiles, (profile) => profile.status)].map(([status, group]) => (
        <optgroup key={status} label={GROUPS[status]}>
          {group.map(({ key, label, summary }) => (
            <option key={key} value={key} title={summary}>
              {label}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

function OrderToken({ step, summary }: { step: OrderedStep; summary: PaneSummary }): ReactNode {
  const { stage } = useSession();
  const running = usePlayback(({ time }) => time > 0 && step.start <= time && time < step.end);
  return (
    <button
      type="button"
      className={`order-token hoverable op-${step.op}`}
      title={step.title}
      aria-current={running ? 'step' : undefined}
      onClick={() => stage.pickStep(summary.side, step.id, step.instance, step.start)}
    >
      {stepText(step)}
    </button>
  );
}

function Caveats({ caveats }: { caveats: string[] }): ReactNode {
  const [first = '', ...others] = caveats;
  return (
    <details className="pane-caveats">
      <summary>
        <Icon name="warning" />
        <span>
          <Prose text={first} />
        </span>
        {others.length > 0 && <Badge tone="warning">+{others.length}</Badge>}
      </summary>
      {others.map((caveat) => (
        <Paragraph key={caveat} text={caveat} />
      ))}
    </details>
  );
}
