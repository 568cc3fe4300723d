import { Fragment, type ReactNode } from 'react';
import { plural } from '../../src/core/api';
import { useAnalysis, useSession } from '../session/hooks';
import { selectionOf } from '../session/view';
import { Checkbox } from '../ui/fields';
import { SelectLink, StepLink } from '../ui/Links';
import { Prose } from '../ui/Prose';
import { ShortList } from '../ui/ShortList';
import type { EngineFailure, FailureAccount } from './failure-account';

/** For each engine that does not finish: its cycle, or its failure and what that leaves behind. */
export function RunFailures({ account: { engines, canSucceed } }: { account: FailureAccount }): ReactNode {
  if (engines.length === 0) return null;
  return (
    <div className="failures">
      {canSucceed && <SuccessSwitch />}
      {engines.map((failure) => (
        <section key={failure.side} className="failure" aria-label={`Failure on ${failure.label}`}>
          {failure.cycle.length > 0 ? <Cycle failure={failure} /> : <Stop failure={failure} />}
        </section>
      ))}
    </div>
  );
}

function SuccessSwitch(): ReactNode {
  const { analysis } = useSession();
  const playFailures = useAnalysis(({ settings }) => settings.playFailures);
  return (
    <Checkbox
      className="strip failure-switch"
      checked={!playFailures}
      onChange={(checked) => void analysis.editSettings({ playFailures: !checked })}
    >
      Had all succeeded
    </Checkbox>
  );
}

function Stop({ failure: { label, recorded, failed, left } }: { failure: EngineFailure }): ReactNode {
  const [first] = failed;
  return (
    <p>
      {first ? (
        <>
          <strong>
            {label} {recorded ? 'failed' : 'fails'}
          </strong>{' '}
          to <StepLink step={first} />
          {failed.length > 1 && `, and at ${plural(failed.length - 1, 'other step')}`}
        </>
      ) : (
        <strong>The log of {label} stops short</strong>
      )}
      {left.map(({ words, instances }) => (
        <Fragment key={words}>
          {' · '}
          <SelectLink to={selectionOf(`${label}: ${words}`, instances)}>{words}</SelectLink>
        </Fragment>
      ))}
    </p>
  );
}

function Cycle({ failure: { cycle, label } }: { failure: EngineFailure }): ReactNode {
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
