import { useState, type ReactNode } from 'react';
import { NotesPanel } from '../notes/NotesPanel';
import { ReplayReport } from '../replay/ReplayReport';
import { toggleLists, usePanels, type Tab } from '../store/panels';
import { useQuery } from '../store/query';
import { useView } from '../store/view';
import { Boundary } from '../ui/Boundary';
import { IconButton } from '../ui/Button';
import type { Overview } from '../worker/overview';
import { ChangeList } from './ChangeList';
import { FilterChips, FilterMenus, useIsFiltered } from './FilterBar';
import { GuessList } from './GuessList';
import { RowTree } from './RowTree';
import { SearchBox } from './SearchBox';
import { TAB_NAMES, Tabs, tabsFor } from './Tabs';
import './lists.css';

export function Lists({ overview }: { overview: Overview }): ReactNode {
  const { tab: chosenTab, search, listsOpen } = usePanels();
  const filters = useView((view) => view.filters);
  const isFiltered = useIsFiltered();
  const counts = useQuery('listCounts', filters);
  const [filtering, setFiltering] = useState(false);
  // Chosen once, so that a flipped guess does not swap the list under the reader.
  const [openingTab] = useState(() => firstTabFor(overview));
  const tabs = tabsFor(overview);
  const wanted = chosenTab ?? openingTab;
  const tab = tabs.includes(wanted) ? wanted : firstTabFor(overview);
  const searching = search.trim() !== '';

  if (!listsOpen) {
    return (
      <div className="lists-rail">
        <IconButton icon="panel" label="Show the lists" onClick={toggleLists} />
        {isFiltered && <IconButton icon="filter" label="Filters are on" aria-pressed onClick={toggleLists} />}
      </div>
    );
  }
  return (
    <>
      <div className="lists-top">
        <IconButton icon="panel" label="Hide the lists" className="lists-fold" onClick={toggleLists} />
        <SearchBox />
        <IconButton icon="filter" label="Filter" aria-pressed={filtering} onClick={() => setFiltering(!filtering)} />
      </div>
      {filtering && <FilterMenus />}
      <FilterChips />
      <Tabs
        tabs={tabs}
        current={searching ? null : tab}
        counts={overview.plan ? { ...counts, guesses: overview.counts.guesses } : { changes: counts?.changes }}
      />
      <div id="list-panel" className="list-panel" role="tabpanel" aria-label={searching ? 'Results' : TAB_NAMES[tab]}>
        <Boundary name="This list" resetKey={searching || tab}>
          {searching ? (
            <RowTree label="Results" request={{ list: 'search', search }} empty="Nothing in this plan matches." />
          ) : (
            <TabContent key={tab} tab={tab} overview={overview} />
          )}
        </Boundary>
      </div>
    </>
  );
}

function firstTabFor({ replayed, counts }: Overview): Tab {
  if (replayed.length > 0) return 'replay';
  if (counts.differences > 0) return 'differences';
  return counts.findings > 0 ? 'findings' : 'changes';
}

function TabContent({ tab, overview }: { tab: Tab; overview: Overview }): ReactNode {
  const filters = useView((view) => view.filters);
  const isFiltered = useIsFiltered();
  const hasPlan = overview.plan !== null;
  const emptyText = (otherwise: string): string => {
    if (isFiltered) return 'Nothing passes the filters.';
    return hasPlan ? otherwise : 'This needs the plan JSON. Add it to see more.';
  };

  switch (tab) {
    case 'differences':
      return (
        <RowTree label="Differences" request={{ list: tab, filters }} empty={emptyText('No differences found.')} />
      );
    case 'findings':
      return <RowTree label="Findings" request={{ list: tab, filters }} empty={emptyText('No hazards found.')} />;
    case 'changes':
      return <ChangeList hasPlan={hasPlan} empty={emptyText('This plan changes nothing.')} />;
    case 'guesses':
      return <GuessList />;
    case 'replay':
    case 'notes':
      return <div className="list-page">{tab === 'replay' ? <ReplayReport /> : <NotesPanel />}</div>;
  }
}
