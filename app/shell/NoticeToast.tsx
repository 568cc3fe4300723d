import type { ReactNode } from 'react';
import { useNotices, useSession } from '../session/hooks';
import { Button, IconButton } from '../ui/Button';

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
