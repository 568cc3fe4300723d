import type { KeyboardEvent, ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { own } from '../../src/core/api';
import { useSession } from '../session/hooks';
import type { PanelStore, Tab } from '../session/panels';
import { formatCount } from '../ui/format';
import { Icon, type IconName } from '../ui/Icon';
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

/** The lists that fewer visits need go by an icon, so that all fit in one row. */
const TAB_ICONS: Partial<Record<Tab, IconName>> = { guesses: 'help', notes: 'note', replay: 'replay' };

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
          title={TAB_ICONS[tab] && TAB_NAMES[tab]}
          className="hoverable"
          aria-selected={tab === current}
          aria-controls="list-panel"
          tabIndex={tab === (current ?? tabs[0]) ? 0 : -1}
          onClick={() => panels.showTab(tab)}
          onKeyDown={(event) => onKeyDown(event, index)}
        >
          {TAB_ICONS[tab] && <Icon name={TAB_ICONS[tab]} />}
          <span className={TAB_ICONS[tab] && 'visually-hidden'}>{TAB_NAMES[tab]}</span>{' '}
          <span className={tab === 'differences' && counts[tab] ? 'tab-count tab-count-differs' : 'tab-count'}>
            {counts[tab] !== undefined && formatCount(counts[tab])}
          </span>
        </button>
      ))}
    </div>
  );
}
