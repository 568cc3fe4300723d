import { useState, type ReactNode } from 'react';
import {
  capitalise,
  lengthInWords,
  own,
  plural,
  roughly,
  timeInWords,
  unique,
  type Certainty,
  type Op,
  type Side,
} from '../../src/core/api';
import { useAnalysis, useSession, useView } from '../session/hooks';
import { OP_WORDS } from '../ui/action-words';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Checkbox, Choice, NumberField } from '../ui/fields';
import { StepLink } from '../ui/Links';
import { Paragraph, Prose } from '../ui/Prose';
import { ShortList } from '../ui/ShortList';
import type { OrderView, Span, StepView, Waits } from './order-view';
import { Section } from './parts';

const CERTAINTY_MEANINGS: Record<Certainty, string> = {
  guaranteed: 'True of every run.',
  inferred: 'The files suggest this, but do not state it.',
  chance: 'Another run may differ.',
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
      <Lifetime what="It does not exist" span={order.absent} order={order} />
      <Lifetime what="Old and new both exist" span={order.bothExist} order={order} />
      {steps.map((step) => (
        <StepCard key={step.step.id} view={step} adjustable={!order.recorded} />
      ))}
    </Section>
  );
}

function Lifetime({ what, span, order }: { what: string; span: Span; order: OrderView }): ReactNode {
  if (!span) return null;
  const { from, to, timed } = span;
  const length = (seconds: number): string =>
    order.recorded ? lengthInWords(seconds, order.steps[0]?.step ?? {}) : roughly(seconds);
  return (
    <p>
      {what} <strong>{to === null ? 'when the apply ends' : `for ${timed ? length(to - from) : 'a while'}`}</strong>.
    </p>
  );
}

function StepCard({ view, adjustable }: { view: StepView; adjustable: boolean }): ReactNode {
  const { playback } = useSession();
  const { op, start, failed, timing } = view.step;
  return (
    <div className="outlined stack">
      <div className="cluster">
        <h3>{capitalise(OP_WORDS[op as Op])}</h3>
        {start === null ? (
          <Badge tone="warning">never starts</Badge>
        ) : (
          <>
            <Button variant="link" title="Move the playhead here" onClick={() => playback.seekToEvent(start)}>
              {whenInWords(view, start)}
            </Button>
            {view.timed && <Badge>{timing === 'given' ? 'your figure' : timing}</Badge>}
          </>
        )}
        {view.attempt !== null && <Badge>attempt {view.attempt}</Badge>}
        {failed && <Badge tone="danger">fails</Badge>}
      </div>
      <Paragraph text={view.whyThen} />
      <WaitList title="Waits for" waits={view.waitsFor} />
      <WaitList title="Is waited for by" waits={view.awaitedBy} />
      {adjustable && <StepControls view={view} />}
    </div>
  );
}

/** A predicted start rests on the durations of all the steps before it, so only a log's is quoted. */
function whenInWords({ step, timed }: StepView, start: number): string {
  const { end, timing } = step;
  if (!timed) return 'Go to its start';
  if (end === null) return `${timeInWords(start, step)} to the end of the log`;
  return timing === 'measured'
    ? unique([start, end].map((time) => timeInWords(time, step))).join(' to ')
    : lengthInWords(end - start, step);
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

function StepControls({ view: { step, timed } }: { view: StepView }): ReactNode {
  const { analysis } = useSession();
  const fails = useAnalysis(({ settings }) => settings.fail === step.id);
  const given = useAnalysis(({ settings }) => own(settings.durations, step.id));
  const { start, end } = step;
  const op = OP_WORDS[step.op as Op];
  const taken = !timed || start === null || end === null ? null : Number((end - start).toFixed(1));
  return (
    <div className="step-controls spread cluster">
      <div className="cluster">
        Takes
        <NumberField
          label={`Seconds that the ${op} takes`}
          value={given ?? taken}
          min={0.1}
          max={A_WEEK_IN_SECONDS}
          unit="s"
          onChange={(seconds) => analysis.setDuration(step.id, seconds)}
        />
      </div>
      <Checkbox checked={fails} onChange={() => void analysis.editSettings({ fail: fails ? null : step.id })}>
        Make the {op} fail
      </Checkbox>
    </div>
  );
}
