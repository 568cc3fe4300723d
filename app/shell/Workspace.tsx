import { useLayoutEffect, type ReactNode } from 'react';
import { AuditHeadline } from '../audit/AuditHeadline';
import { AuditStage } from '../audit/AuditStage';
import { ExportDialog } from '../export/ExportDialog';
import { Inspector } from '../inspector/Inspector';
import { LessonGuide } from '../lessons/LessonGuide';
import { Lists } from '../lists/Lists';
import { NoteOverlay } from '../notes/NoteOverlay';
import { PLAYBACK_SHORTCUTS } from '../playback/Transport';
import { Review } from '../review/Review';
import { PlaygroundSlot } from '../playground/PlaygroundSlot';
import { usePanels, useSession, useView } from '../session/hooks';
import { Stage } from '../stage/Stage';
import { Boundary } from '../ui/Boundary';
import { useShortcuts } from '../ui/shortcuts';
import type { Overview } from '../worker/overview';
import { ExperimentBanner } from './ExperimentBanner';
import { FilesDialog } from './FilesDialog';
import { Header } from './Header';
import { HeadlineBar } from './HeadlineBar';
import { HelpDialog } from './HelpDialog';
import { PAGE_SHORTCUTS } from './shortcuts';
import './workspace.css';
import './banners.css';

export function Workspace({ overview }: { overview: Overview }): ReactNode {
  const { panels } = useSession();
  const listsOpen = usePanels((state) => state.listsOpen);
  const dialog = usePanels((state) => state.dialog);
  useShortcuts([...PAGE_SHORTCUTS, ...PLAYBACK_SHORTCUTS]);
  // The start page may have been scrolled down to its examples.
  useLayoutEffect(() => void scrollTo(0, 0), []);
  const { isAudit, isFromAudit } = overview;
  const mode = isAudit ? 'audit' : isFromAudit ? 'played' : 'plan';
  const close = (): void => panels.set({ dialog: null });
  const guarded = (name: string, panel: ReactNode): ReactNode => (
    <Boundary name={name} resetKey={overview}>
      {panel}
    </Boundary>
  );

  return (
    <div className="workspace column">
      <title>{`${overview.name} · Planwalk`}</title>
      <Header overview={overview} />
      <main className="column grow">
        {guarded('The lesson', <LessonGuide />)}

        {guarded('The headline', isAudit ? <AuditHeadline overview={overview} /> : <HeadlineBar overview={overview} />)}
        {guarded('The review', <Review />)}
        <div key={mode} className="panels grow" data-mode={mode} data-lists={listsOpen ? 'open' : 'folded'}>
          {guarded('The playground', <PlaygroundSlot />)}
          <div className="banner">{guarded('The experiment', <ExperimentBanner overview={overview} />)}</div>
          <aside className="lists column" aria-label="Lists">
            {guarded('The lists', <Lists overview={overview} />)}
          </aside>
          <div className="centre column">
            {guarded('The notes', <NoteOverlay />)}
            <div className="stage-box grow">
              {guarded('The graphs', isAudit ? <AuditStage overview={overview} /> : <Stage overview={overview} />)}
            </div>
          </div>
          <InspectorIfSelected />
        </div>
      </main>
      {dialog === 'help' && <HelpDialog onClose={close} />}
      {dialog === 'export' && guarded('The export', <ExportDialog onClose={close} />)}
      {dialog === 'files' && <FilesDialog overview={overview} onClose={close} />}
    </div>
  );
}

function InspectorIfSelected(): ReactNode {
  const selection = useView((view) => view.selection);
  return selection && <Inspector selection={selection} />;
}
