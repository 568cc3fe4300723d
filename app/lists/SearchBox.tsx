import type { KeyboardEvent, ReactNode } from 'react';
import { usePanels } from '../store/panels';
import { query } from '../store/query';
import { Icon } from '../ui/Icon';
import { choose } from './choose';
import { enterList } from './Tabs';
import './lists.css';

export const SEARCH_ID = 'search';

export function SearchBox(): ReactNode {
  const search = usePanels((panels) => panels.search);

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.key === 'Enter' && search.trim()) void chooseFirstResult(search);
    else if (event.key === 'Escape' && !search) event.currentTarget.blur();
    else if (event.key === 'ArrowDown') enterList(event);
  }

  return (
    <div className="search-box">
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
        onChange={(event) => usePanels.setState({ search: event.target.value })}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}

async function chooseFirstResult(search: string): Promise<void> {
  const rows = await query('listRows', { list: 'search', search, folds: {} });
  const selection = rows.find((row) => row.selection)?.selection;
  if (selection) choose(selection);
}
