import { useState, type ReactNode } from 'react';
import { capitalise, formatSeconds, own, plural, type Certainty, type Side } from '../../src/core/api';
import { useAnalysis, useSession, useView } from '../session/hooks';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Checkbox, Choice, NumberField } from '../ui/fields';
import { StepLink } from '../ui/Links';
import { Paragraph, Prose } from '../ui/Prose';
import { ShortList } from '../ui/ShortList';
import type { StepRef } from '../worker/resources';
import type { OrderView, Span, StepView, Waits } from './order-view';
import { Section } from './parts';

const CERTAINTY_MEANINGS: Record<Certainty, string> = {
  guaranteed: 'The engine keeps this order in every run.',
  inferred: 'These files suggest this dependency, but do not state it.',
  chance: 'True of this run only: a race, or an order not revealed.',
};

const A_WEEK_IN_SECONDS = 7 * 24 * 3600;

/** One engine's steps for the resource: when, why then, and what they wait for. */
export function Order({ orders }: { orders: OrderView[] }): ReactNode {
  const picked = useView(({ selection }) => (selection?.kind === 'step' ? selection : null));
  const [chosenSide, setSide] = useState<Side | undefined>(picked?.side);
  const busy = orders.find(({ steps }) => steps.length > 0);
  if (!busy) return null;
  const order = orders.find(({ side }) => side === chosenSide) ?? busy;
  const steps = order.steps.toSorted((a, b) => Number(b.step.id === picked?.step) - Number(a.step.id === picked?.step));

  return (
    <Section title="Order">
      {orders.length > 1 && (
        <Choice
          label="Engine"
          options={orders.map(({ side, label }) => ({ value: side, label }))}
          value={order.side}
          onChange={setSide}
        />
      )}
      {steps.length === 0 && <p className="muted">{order.label} runs no step for it.</p>}
      <Lifetime what="It does not exist" span={order.absent} recorded={order.recorded} />
      <Lifetime what="The old and the new object both exist" span={order.doubled} recorded={order.recorded} />
      {steps.map((step) => (
        <StepCard key={step.step.id} view={step} adjustable={!order.recorded} />
      ))}
    </Section>
  );
}

function Lifetime({ what, span, recorded }: { what: string; span: Span; recorded: boolean }): ReactNode {
  if (!span) return null;
  const { from, to } = span;
  const about = recorded ? '' : 'about ';
  return (
    <p>
      {what} <strong>{to === null ? 'when the run ends' : `for ${about}${formatSeconds(to - from)}`}</strong>.
    </p>
  );
}

function StepCard({ view, adjustable }: { view: StepView; adjustable: boolean }): ReactNode {
  const { playback } = useSession();
  const { op, start, end, failed, timing } = view.step;
  return (
    <div className="outlined stack">
      <div className="cluster">
        <h3>{capitalise(op)}</h3>
        {start === null ? (
          <Badge tone="warning">never starts</Badge>
        ) : (
          <>
            <Button variant="link" title="Move the playhead here" onClick={() => playback.seekToEvent(start)}>
              {formatSeconds(start)} to {end === null ? 'the end of the log' : formatSeconds(end)}
            </Button>
            <Badge>{timing === 'given' ? 'your figure' : timing}</Badge>
          </>
        )}
        {failed && <Badge tone="danger">fails</Badge>}
      </div>
      <Paragraph text={view.whyThen} />
      <WaitList title="Waits for" waits={view.waitsFor} />
      <WaitList title="Is waited for by" waits={view.awaitedBy} />
      {adjustable && <StepControls step={view.step} />}
    </div>
  );
}

function WaitList({ title, waits: { count, first } }: { title: string; waits: Waits }): ReactNode {
  if (count === 0) return null;
  return (
    <details className="disclosure" open={count <= 2}>
      <summary>
        {title} {plural(count, 'step')}
      </summary>
      <ShortList items={first}>
        {({ step, why, certainty }) => (
          <>
            <StepLink step={step} />{' '}
            <Badge tone={certainty === 'guaranteed' ? 'neutral' : 'warning'} title={CERTAINTY_MEANINGS[certainty]}>
              {certainty === 'chance' ? 'by chance' : certainty}
            </Badge>
            <div className="muted">
              because <Prose text={why} />
            </div>
          </>
        )}
      </ShortList>
      {count > first.length && <p className="muted">Only the first {first.length} are listed.</p>}
    </details>
  );
}

function StepControls({ step }: { step: StepRef }): ReactNode {
  const { analysis } = useSession();
  const fails = useAnalysis(({ settings }) => settings.fail === step.id);
  const given = useAnalysis(({ settings }) => own(settings.durations, step.id));
  const { start, end } = step;
  const taken = start === null || end === null ? null : Number((end - start).toFixed(1));
  return (
    <div className="step-controls spread cluster">
      <div className="cluster">
        Takes
        <NumberField
          label={`Seconds that the ${step.op} takes`}
          value={given ?? taken}
          min={0.1}
          max={A_WEEK_IN_SECONDS}
          onChange={(seconds) => analysis.setDuration(step.id, seconds)}
        />
        s
      </div>
      <Checkbox checked={fails} onChange={() => void analysis.editSettings({ fail: fails ? null : step.id })}>
        Make the {step.op} fail
      </Checkbox>
    </div>
  );
}
