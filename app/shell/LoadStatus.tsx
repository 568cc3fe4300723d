import type { ReactNode } from 'react';
import { useAnalysis, useLoader, useNotices, useSession } from '../session/hooks';
import { Button, IconButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Icon } from '../ui/Icon';
import { Paragraph } from '../ui/Prose';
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
        <Paragraph text={problem} />
        {overview && <p className="muted">{overview.name} is still open.</p>}
      </div>
      <IconButton icon="close" label="Dismiss" onClick={() => loader.set({ problem: null })} />
    </div>
  );
}

/** A word about kept work or a link, over whatever is open. */
export function NoticeToast(): ReactNode {
  const session = useSession();
  const notice = useNotices((state) => state.notice);
  if (!notice) return null;
  return (
    <aside className="toast strip toast-notice" aria-label="Notice">
      <output>{notice.text}</output>
      {notice.action && <Button onClick={notice.action.run}>{notice.action.label}</Button>}
      <IconButton icon="close" label="Dismiss" onClick={() => session.notify(null)} />
    </aside>
  );
}
