import { useEffect, useRef, useState, type ReactNode } from 'react';
import { AuditDetails } from '../audit/AuditDetails';
import { AddNoteButton } from '../notes/NotesPanel';
import { useAnalysis, useSession, useView } from '../session/hooks';
import { instancesIn, selectionKey, type Selection } from '../session/view';
import { Boundary } from '../ui/Boundary';
import { Button, IconButton } from '../ui/Button';
import { DivergenceDetails, FindingDetails, GuessDetails } from './ClaimDetails';
import { CauseDetails, GroupDetails } from './GroupDetails';
import { InstanceDetails } from './InstanceDetails';
import './inspector.css';

export const INSPECTOR_ID = 'inspector';

const KIND_NAMES: Record<Selection['kind'], string> = {
  instance: 'Resource',
  instances: 'Resources',
  step: 'Step',
  divergence: 'Difference',
  finding: 'Finding',
  cause: 'Root cause',
  guess: 'Guess',
};

export function Inspector({ selection }: { selection: Selection }): ReactNode {
  const { view } = useSession();
  const previous = usePreviousSelection(selection);
  const key = selection.kind === 'step' ? `${selection.side} ${selection.step}` : selectionKey(selection);
  const panel = useRef<HTMLElement>(null);

  // Following a link removes it, and the keyboard would have to start again from the top of the page.
  useEffect(() => {
    if (document.activeElement === document.body) panel.current?.focus({ preventScroll: true });
  }, [key]);

  return (
    <aside ref={panel} id={INSPECTOR_ID} className="inspector column" aria-label="Inspector" tabIndex={-1}>
      <div className="inspector-bar strip">
        <IconButton icon="back" label="Back" disabled={!previous} onClick={() => previous && view.select(previous)} />
        <span className="eyebrow">{KIND_NAMES[selection.kind]}</span>
        {'instance' in selection && <FocusButton instance={selection.instance} />}
        <AddNoteButton />
        <IconButton icon="close" label="Close the inspector" onClick={() => view.select(null)} />
      </div>
      <div key={key} className="inspector-body scroller">
        <Boundary name="The inspector">
          <Details selection={selection} />
        </Boundary>
      </div>
    </aside>
  );
}

function Details({ selection }: { selection: Selection }): ReactNode {
  const isAudit = useAnalysis(({ overview }) => overview?.isAudit);
  if (isAudit && !('id' in selection))
    return <AuditDetails label={'label' in selection ? selection.label : ''} instances={instancesIn(selection)} />;
  switch (selection.kind) {
    case 'instance':
    case 'step':
      return <InstanceDetails id={selection.instance} stepFirst={selection.kind === 'step'} />;
    case 'instances':
      return <GroupDetails label={selection.label} instances={selection.instances} />;
    case 'divergence':
      return <DivergenceDetails id={selection.id} />;
    case 'finding':
      return <FindingDetails id={selection.id} />;
    case 'cause':
      return <CauseDetails id={selection.id} />;
    case 'guess':
      return <GuessDetails id={selection.id} />;
  }
}

function FocusButton({ instance }: { instance: number }): ReactNode {
  const { view } = useSession();
  const focused = useView(({ focus }) => focus === instance);
  return (
    <Button
      variant="quiet"
      icon="focus"
      title="Draw only this, its causes and its consequences"
      aria-pressed={focused}
      onClick={() => view.set({ focus: focused ? null : instance })}
    >
      Focus
    </Button>
  );
}

/** Where Back leads. Going back shortens the trail; anything else adds to it. */
function usePreviousSelection(selection: Selection): Selection | undefined {
  const [trail, setTrail] = useState([selection]);
  if (trail.at(-1) !== selection) setTrail(trail.at(-2) === selection ? trail.slice(0, -1) : [...trail, selection]);
  return trail.at(-2);
}
