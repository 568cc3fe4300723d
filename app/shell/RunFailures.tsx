import { Fragment, type ReactNode } from 'react';
import { plural } from '../../src/core/api';
import { useQuery } from '../session/hooks';
import { selectionOf } from '../session/view';
import { SelectLink, StepLink } from '../ui/Links';
import { Prose } from '../ui/Prose';
import { ShortList } from '../ui/ShortList';
import type { Leftover, RunFailure } from './queries';

/** For each engine that does not finish: its cycle, or its failure and what that leaves behind. */
export function RunFailures(): ReactNode {
  const failures = useQuery('runFailures');
  if (!failures?.length) return null;
  return (
    <div className="failures">
      {failures.map((failure) => (
        <section key={failure.side} className="failure" aria-label={`Trouble on ${failure.label}`}>
          <FailedSteps failure={failure} />
          <Cycle failure={failure} />
        </section>
      ))}
    </div>
  );
}

function FailedSteps({ failure: { stop, label, side, recorded } }: { failure: RunFailure }): ReactNode {
  if (!stop) return null;
  const { failed, left, stepsNotStarted } = stop;
  const [first] = failed;
  const phrases: Record<Leftover, string> = {
    notStarted: `${plural(stepsNotStarted, 'step')} never started`,
    missing: `${plural(left.missing.length, 'resource')} left missing`,
    doubled: `${plural(left.doubled.length, 'old object')} left ${side === 'opentofu' ? 'deposed' : 'marked for deletion'}`,
  };
  const kinds = (Object.keys(phrases) as Leftover[]).filter((kind) => left[kind].length > 0);
  return (
    <div>
      <p>
        <strong>
          {label} {first ? (recorded ? 'failed' : 'fails') : 'stopped early'}
        </strong>{' '}
        {first && (
          <>
            to <StepLink step={first} />
          </>
        )}
        {failed.length > 1 && `, and at ${plural(failed.length - 1, 'other step')}`}
      </p>
      <p className="muted">
        {kinds.map((kind, index) => (
          <Fragment key={kind}>
            {index > 0 && ' · '}
            <SelectLink to={selectionOf(`${label}: ${phrases[kind]}`, left[kind])}>{phrases[kind]}</SelectLink>
          </Fragment>
        ))}
        {left.missing.length + left.doubled.length === 0 &&
          `${kinds.length > 0 ? ' · no' : 'No'} existing object is lost or doubled`}
      </p>
    </div>
  );
}

function Cycle({ failure: { cycle, label } }: { failure: RunFailure }): ReactNode {
  if (cycle.length === 0) return null;
  return (
    <details open>
      <summary>
        <strong>{label} cannot start:</strong> these steps wait for each other in a cycle
      </summary>
      <ShortList items={cycle} limit={8} className="cycle-edges stack">
        {({ step, waitsFor, why }) => (
          <>
            <StepLink step={step} /> waits for <StepLink step={waitsFor} />
            <span className="muted">
              , because <Prose text={why} />
            </span>
          </>
        )}
      </ShortList>
    </details>
  );
}
