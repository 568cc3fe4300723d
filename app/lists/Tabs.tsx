import type { KeyboardEvent, ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { own } from '../../src/core/api';
import { useSession } from '../session/hooks';
import type { PanelStore, Tab } from '../session/panels';
import { formatCount } from '../ui/format';
import type { Overview } from '../worker/overview';

export const TAB_NAMES: Record<Tab, string> = {
  findings: 'Findings',
  differences: 'Differences',
  changes: 'Changes',
  guesses: 'Guesses',
  notes: 'Notes',
  replay: 'Replay',
  hazards: 'Hazards',
  fixes: 'Fixes',
  exposures: 'Data at risk',
};

export const TABS: Tab[] = ['findings', 'differences', 'changes', 'guesses', 'notes', 'replay'];
const AUDIT_TABS: Tab[] = ['hazards', 'fixes', 'exposures', 'notes'];

export function tabsFor(overview: Overview | null): Tab[] {
  if (overview?.isAudit) return AUDIT_TABS;
  const lacking = {
    replay: !overview?.hasReplayList,
    differences: overview?.hasBothEngines && overview.sides.length < 2,
  };
  return TABS.filter((tab) => !own(lacking, tab));
}

const KEY_MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Opens a list and takes the reader there: on a phone it is far down the page. */
export function goToList(panels: PanelStore, tab: Tab): void {
  flushSync(() => panels.showTab(tab));
  document.getElementById(`tab-${tab}`)?.focus();
}

/** Hands the keyboard on to the rows. */
export function enterList(event: KeyboardEvent): void {
  event.preventDefault();
  document.querySelector<HTMLElement>('#list-panel [role=tree]')?.focus();
}

interface TabsProps {
  tabs: Tab[];
  current: Tab | undefined;
  counts: Partial<Record<Tab, number>>;
}

export function Tabs({ tabs, current, counts }: TabsProps): ReactNode {
  const { panels } = useSession();
  function onKeyDown(event: KeyboardEvent, index: number): void {
    if (event.key === 'ArrowDown') return enterList(event);
    const move = KEY_MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    event.stopPropagation();
    goToList(panels, tabs.at((index + move) % tabs.length)!);
  }

  return (
    <div className="tabs" role="tablist" aria-label="Lists">
      {tabs.map((tab, index) => (
        <button
          key={tab}
          id={`tab-${tab}`}
          type="button"
          role="tab"
          className="hoverable"
          aria-selected={tab === current}
          aria-controls="list-panel"
          tabIndex={tab === (current ?? tabs[0]) ? 0 : -1}
          onClick={() => panels.showTab(tab)}
          onKeyDown={(event) => onKeyDown(event, index)}
        >
          {TAB_NAMES[tab]}{' '}
          <span className={tab === 'differences' && counts[tab] ? 'tab-count tab-count-differs' : 'tab-count'}>
            {counts[tab] !== undefined && formatCount(counts[tab])}
          </span>
        </button>
      ))}
    </div>
  );
}
