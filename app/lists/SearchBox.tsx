import type { KeyboardEvent, ReactNode } from 'react';
import { usePanels, useSession } from '../session/hooks';
import type { Session } from '../session/session';
import { Icon } from '../ui/Icon';
import { enterList } from './Tabs';

export const SEARCH_ID = 'search';

export function SearchBox(): ReactNode {
  const session = useSession();
  const search = usePanels((panels) => panels.search);

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.key === 'Enter' && search.trim()) void chooseFirstResult(session, search);
    else if (event.key === 'Escape' && !search) event.currentTarget.blur();
    else if (event.key === 'ArrowDown') enterList(event);
  }

  return (
    <div className="search-box grow">
      <Icon name="search" />
      <input
        id={SEARCH_ID}
        type="search"
        aria-label="Search"
        aria-keyshortcuts="/"
        placeholder="Search"
        autoComplete="off"
        spellCheck={false}
        value={search}
        onChange={(event) => session.panels.set({ search: event.target.value })}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}

async function chooseFirstResult(session: Session, search: string): Promise<void> {
  const rows = await session.query('listRows', { list: 'search', search, folds: {} });
  const selection = rows.find((row) => row.selection)?.selection;
  if (selection) await session.view.goTo(selection);
}
