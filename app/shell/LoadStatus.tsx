import type { ReactNode } from 'react';
import { useAnalysis, useLoader, useSession } from '../session/hooks';
import { Button, IconButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Icon } from '../ui/Icon';
import { Prose } from '../ui/Prose';
import './load-status.css';

/** A load's progress, its question or its refusal, over whatever is open. */
export function LoadStatus(): ReactNode {
  const { loader } = useSession();
  const { progress, problem, planChoice } = useLoader();
  const overview = useAnalysis((analysis) => analysis.overview);
  if (planChoice) {
    return (
      <Dialog title="Which plan?" onClose={() => loader.cancel()}>
        <p>These files hold {planChoice.names.length} plans. Planwalk opens one at a time.</p>
        <ul className="plan-choices tight-stack">
          {planChoice.names.map((name) => (
            <li key={name}>
              <Button onClick={() => planChoice.choose(name)}>{name}</Button>
            </li>
          ))}
        </ul>
      </Dialog>
    );
  }
  if (progress) {
    return (
      <div className="toast strip toast-progress">
        <progress aria-label="Loading" />
        <output>{progress}…</output>
        <Button onClick={() => loader.cancel()}>Cancel</Button>
      </div>
    );
  }
  if (!problem) return null;
  return (
    <div className="toast strip toast-problem" role="alert">
      <Icon name="warning" />
      <div>
        <p>
          <Prose text={problem} />
        </p>
        {overview && <p className="muted">{overview.name} is still open.</p>}
      </div>
      <IconButton icon="close" label="Dismiss" onClick={() => loader.set({ problem: null })} />
    </div>
  );
}
