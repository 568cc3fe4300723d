import type { ReactNode } from 'react';
import { Button, IconButton } from '../ui/Button';
import { tell, useNotice } from './notice';
import './saved.css';

/** A word about kept work or a link, over whatever is open. */
export function SavedNotice(): ReactNode {
  const notice = useNotice((state) => state.notice);
  if (!notice) return null;
  return (
    <aside className="toast saved-notice" aria-label="Notice">
      <output>{notice.text}</output>
      {notice.action && <Button onClick={notice.action.run}>{notice.action.label}</Button>}
      <IconButton icon="close" label="Dismiss" onClick={() => tell(null)} />
    </aside>
  );
}
