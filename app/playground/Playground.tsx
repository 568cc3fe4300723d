import { useState, type ReactNode } from 'react';
import type { Problem } from '../../src/core/api';
import { goToList } from '../lists/Tabs';
import { useLesson, usePlayground, useSession } from '../session/hooks';
import { Button } from '../ui/Button';
import { Choice } from '../ui/fields';
import { Menu } from '../ui/Menu';
import { Prose } from '../ui/Prose';
import { Editor } from './Editor';
import { RunDialog } from './RunDialog';
import { hasSetups, SETUPS } from './setups';
import { ShareDialog } from './ShareDialog';
import { hasError } from './store';
import { SuggestedFix } from './SuggestedFix';
import type { Versions } from './versions';

const VERSIONS: { value: keyof Versions; label: string }[] = [
  { value: 'before', label: 'As applied' },
  { value: 'after', label: 'As edited' },
];

export function Playground(): ReactNode {
  const { playground, panels } = useSession();
  const { versions, checked, problems } = usePlayground();
  const isInLesson = useLesson(({ progress }) => progress !== null);
  const [version, setVersion] = useState<keyof Versions>('after');
  const [sought, setSought] = useState<Problem | null>(null);
  const [dialog, setDialog] = useState<'share' | 'run' | null>(null);
  if (!versions) return null;
  const isBroken = hasError({ problems });
  const isEdited = versions.before !== versions.after;
  const seek = (problem: Problem): void => {
    setVersion(problem.version);
    setSought({ ...problem });
  };

  return (
    <>
      <div className="playground-bar cluster">
        <Choice label="Version" options={VERSIONS} value={version} onChange={setVersion} />
        {!isInLesson && (
          <Button
            variant="primary"
            disabled={isBroken || !isEdited}
            title="Make the edited version the new starting point"
            onClick={() => void playground.apply()}
          >
            Apply
          </Button>
        )}
        {!isInLesson && hasSetups() && (
          <Menu
            name="Start from a set-up"
            variant="quiet"
            face="Set-ups"
            items={SETUPS.map(({ name, title }) => ({ label: title, choose: () => void playground.start(name) }))}
          />
        )}
      </div>
      <Editor version={version} readOnly={isInLesson && version === 'before'} sought={sought} />
      <section
        className="playground-problems"
        aria-label="Problems"
        aria-live="polite"
        aria-busy={checked !== versions}
      >
        {isBroken && <p className="playground-stale">The panes are out of date until this is mended.</p>}
        {!isBroken && !isEdited && <p className="muted">Nothing is edited. Change a line, and both applies follow.</p>}
        {problems.map((problem) => (
          <button
            key={JSON.stringify(problem)}
            type="button"
            className="hoverable"
            data-severity={problem.severity}
            onClick={() => seek(problem)}
          >
            <strong>
              Line {problem.line}
              {problem.version === 'before' && ', as applied'}
            </strong>{' '}
            <Prose text={problem.message} />
          </button>
        ))}
      </section>
      {!isInLesson && !isBroken && <SuggestedFix />}
      <div className="playground-bar cluster">
        <Button variant="quiet" icon="warning" onClick={() => goToList(panels, 'findings')}>
          Findings and fixes
        </Button>
        <Button variant="quiet" aria-haspopup="dialog" onClick={() => setDialog('share')}>
          Share
        </Button>
        <Button variant="quiet" aria-haspopup="dialog" onClick={() => setDialog('run')}>
          Run it for real
        </Button>
      </div>
      {dialog === 'share' && <ShareDialog versions={versions} onClose={() => setDialog(null)} />}
      {dialog === 'run' && <RunDialog versions={versions} onClose={() => setDialog(null)} />}
    </>
  );
}
