import { useEffect, type ReactNode } from 'react';
import { plural } from '../../src/core/api';
import { useAnalysis, useSession } from '../session/hooks';
import { selectionOf } from '../session/view';
import { Checkbox } from '../ui/fields';
import { SelectLink, StepLink } from '../ui/Links';
import { Prose } from '../ui/Prose';
import { ShortList } from '../ui/ShortList';
import type { FailureAccount } from './failure-account';

interface FailureProps {
  label: string;
  account: FailureAccount;
}

/** An engine's cycle, or where it stops and what that leaves behind. */
export function Failure({ label, account, onLeave }: FailureProps & { onLeave(): void }): ReactNode {
  const { view } = useSession();
  // It would cover what a link in it leads to.
  useEffect(() => view.subscribe((now, before) => now.selection !== before.selection && onLeave()), [view, onLeave]);
  if (account.cycle.length > 0) return <Cycle label={label} account={account} />;
  const { recorded, canSucceed, failed, left, neverStarted } = account;
  return (
    <>
      {failed.length === 0 && <strong>The log of {label} stops short.</strong>}
      <ShortList items={failed} limit={3}>
        {(step) => (
          <>
            <strong className="danger">{recorded ? 'Failed' : 'Fails'}</strong> to <StepLink step={step} />
          </>
        )}
      </ShortList>
      {left.length > 0 && (
        <p className="failure-left cluster">
          {left.map(({ words, instances }) => (
            <SelectLink key={words} to={selectionOf(`${label}: ${words}`, instances)}>
              {words}
            </SelectLink>
          ))}
        </p>
      )}
      {canSucceed && <SuccessSwitch />}
      {neverStarted.count > 0 && (
        <section className="failure-steps tight-stack" aria-label="Never started">
          <h3 className="eyebrow">{plural(neverStarted.count, 'step never starts', 'steps never start')}</h3>
          <ShortList items={neverStarted.first}>{(step) => <StepLink step={step} />}</ShortList>
          {neverStarted.count > neverStarted.first.length && (
            <p className="muted">The first {neverStarted.first.length} are listed. The timeline has them all.</p>
          )}
        </section>
      )}
    </>
  );
}

function SuccessSwitch(): ReactNode {
  const { analysis } = useSession();
  const playFailures = useAnalysis(({ settings }) => settings.playFailures);
  return (
    <Checkbox checked={!playFailures} onChange={(checked) => void analysis.editSettings({ playFailures: !checked })}>
      Play it as if all had succeeded
    </Checkbox>
  );
}

function Cycle({ label, account: { cycle } }: FailureProps): ReactNode {
  return (
    <>
      <p>
        <strong>{label} cannot start:</strong> these steps wait for each other in a cycle.
      </p>
      <ShortList items={cycle} limit={8}>
        {({ step, waitsFor, why }) => (
          <>
            <StepLink step={step} /> waits for <StepLink step={waitsFor} />
            <span className="muted">
              , because <Prose text={why} />
            </span>
          </>
        )}
      </ShortList>
    </>
  );
}
