import type { ReactNode } from 'react';
import { PlaygroundOffer } from '../playground/PlaygroundOffer';
import { StackList } from '../review/StackList';
import { useAnalysis, useLoader, useNotices, useSession } from '../session/hooks';
import { Button, IconButton } from '../ui/Button';
import { Icon } from '../ui/Icon';
import { Paragraph } from '../ui/Prose';
import './load-status.css';

/** A load's progress, its question or its refusal, over whatever is open. */
export function LoadStatus(): ReactNode {
  const { loader } = useSession();
  const { progress, problem, planChoice } = useLoader();
  const overview = useAnalysis((analysis) => analysis.overview);
  if (planChoice)
    return <StackList rows={planChoice.rows} onChoose={planChoice.choose} onClose={() => loader.cancel()} />;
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
        <PlaygroundOffer />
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
