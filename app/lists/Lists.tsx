import { useState, type ReactNode } from 'react';
import { auditCounts, AuditList, useFilteredReport } from '../audit/AuditLists';
import { NotesPanel } from '../notes/NotesPanel';
import { ReplayReport } from '../replay/ReplayReport';
import { ChangesBesideSteps } from '../review/Review';
import { usePanels, useQuery, useSession, useSpeaksPulumi, useView } from '../session/hooks';
import type { Tab } from '../session/panels';
import { isFiltered } from '../session/view';
import { Boundary } from '../ui/Boundary';
import { IconButton } from '../ui/Button';
import { Checkbox, Choice } from '../ui/fields';
import type { Overview } from '../worker/overview';
import { FilterChips, FilterMenus } from './FilterBar';
import { GuessList } from './GuessList';
import { RowTree } from './RowTree';
import { SearchBox } from './SearchBox';
import { TAB_NAMES, Tabs, tabsFor } from './Tabs';
import './lists.css';

export function Lists({ overview }: { overview: Overview }): ReactNode {
  const { panels } = useSession();
  const { tab: chosenTab, search, listsOpen } = usePanels();
  const filters = useView((view) => view.filters);
  const filtered = useView(isFiltered);
  const showUnchanged = useView((view) => view.showUnchanged);
  const counts = useQuery('listCounts', { filters, showUnchanged });
  const report = useFilteredReport();
  const [filtering, setFiltering] = useState(false);
  // Chosen once, so that a flipped guess does not swap the list under the reader.
  const [openingTab, setOpeningTab] = useState<Tab>();
  const suggestedTab = useQuery('suggestedList');
  if (suggestedTab && !openingTab) setOpeningTab(suggestedTab);
  const tabs = tabsFor(overview);
  const tab =
    tabs.find((one) => one === chosenTab) ??
    [openingTab, suggestedTab, 'hazards' as const].find((one) => one && tabs.includes(one));
  const toggleLists = (): void => panels.showLists(!listsOpen);
  const searching = search.trim() !== '';

  if (!listsOpen) {
    return (
      <div className="lists-rail">
        <IconButton icon="panel" label="Show the lists" onClick={toggleLists} />
        {filtered && <IconButton icon="filter" label="Filters are on" aria-pressed onClick={toggleLists} />}
      </div>
    );
  }
  return (
    <>
      <div className="lists-top">
        <IconButton icon="panel" label="Hide the lists" onClick={toggleLists} />
        <SearchBox />
        <IconButton icon="filter" label="Filter" aria-pressed={filtering} onClick={() => setFiltering(!filtering)} />
      </div>
      {filtering && <FilterMenus />}
      {filtered && <FilterChips />}
      <Tabs
        tabs={tabs}
        current={searching ? undefined : tab}
        counts={overview.isAudit ? auditCounts(report) : overview.plan ? { ...counts } : { changes: counts?.changes }}
      />
      <div
        id="list-panel"
        className="column grow"
        role="tabpanel"
        aria-label={searching ? 'Results' : tab && TAB_NAMES[tab]}
      >
        <Boundary name="This list" resetKey={searching || tab}>
          {(searching || tab === 'changes') && <ChangesBesideSteps search={search} />}
          {searching ? (
            <RowTree label="Results" request={{ list: 'search', search }} empty="No resource or finding matches." />
          ) : (
            tab && <TabContent key={tab} tab={tab} overview={overview} />
          )}
        </Boundary>
      </div>
    </>
  );
}

function TabContent({ tab, overview }: { tab: Tab; overview: Overview }): ReactNode {
  const filters = useView((view) => view.filters);
  const filtered = useView(isFiltered);
  const hasPlan = overview.plan !== null;
  const emptyText = (otherwise: string): string => {
    if (filtered) return 'Nothing passes the filters.';
    return hasPlan ? otherwise : 'This needs the plan JSON, or Pulumi’s preview.';
  };

  switch (tab) {
    case 'differences':
      return (
        <RowTree label="Differences" request={{ list: tab, filters }} empty={emptyText('No differences found.')} />
      );
    case 'findings':
      return <RowTree label="Findings" request={{ list: tab, filters }} empty={emptyText('No findings.')} />;
    case 'changes':
      return <ChangeList hasPlan={hasPlan} empty={emptyText(`This ${overview.terms.plan} changes no resource.`)} />;
    case 'guesses':
      return <GuessList />;
    case 'hazards':
    case 'fixes':
    case 'exposures':
      return <AuditList tab={tab} />;
    case 'replay':
    case 'notes':
      return <div className="scroller">{tab === 'replay' ? <ReplayReport /> : <NotesPanel />}</div>;
  }
}

type Grouping = 'causes' | 'resources';

function ChangeList({ hasPlan, empty }: { hasPlan: boolean; empty: string }): ReactNode {
  const { view } = useSession();
  const filters = useView((view) => view.filters);
  const showUnchanged = useView((view) => view.showUnchanged);
  const groupings: { value: Grouping; label: string }[] = [
    { value: 'causes', label: 'By cause' },
    { value: 'resources', label: useSpeaksPulumi() ? 'By component' : 'By module' },
  ];
  const [list, setList] = useState<Grouping>(hasPlan ? 'causes' : 'resources');
  return (
    <>
      <div className="list-tools spread cluster">
        {hasPlan && <Choice label="Group the changes" options={groupings} value={list} onChange={setList} />}
        <Checkbox checked={showUnchanged} onChange={(checked) => view.set({ showUnchanged: checked })}>
          Unchanged
        </Checkbox>
      </div>
      <RowTree key={list} label="Changes" request={{ list, filters, showUnchanged }} empty={empty} />
    </>
  );
}
