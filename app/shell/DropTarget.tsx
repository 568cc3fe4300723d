import { useEffect, useState, type ReactNode } from 'react';
import { useAnalysis, useSession } from '../session/hooks';
import type { Session } from '../session/session';
import { isTyping } from '../ui/shortcuts';
import { loadFromEvent } from './FilePicker';

/** Makes the whole window take dropped and pasted files. */
export function DropTarget(): ReactNode {
  const session = useSession();
  const [dragging, setDragging] = useState(false);
  const isOpen = useAnalysis((analysis) => analysis.overview !== null);

  useEffect(() => {
    const listening = new AbortController();
    const listen = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
      window.addEventListener(type, (event) => carriesFiles(event) && handle(event), { signal: listening.signal });

    listen('dragover', (event) => {
      event.preventDefault();
      setDragging(true);
    });
    listen('dragleave', (event) => event.relatedTarget ?? setDragging(false));
    listen('drop', (event) => {
      event.preventDefault();
      setDragging(false);
      loadFromEvent(session, event);
    });
    window.addEventListener('paste', (event) => loadPasted(session, event), { signal: listening.signal });
    return () => listening.abort();
  }, [session]);

  if (!dragging) return null;
  return (
    <div className="drop-veil">
      <strong>{isOpen ? 'Drop to add' : 'Drop to open'}</strong>
      {isOpen && <span>Another plan takes the place of this one.</span>}
    </div>
  );
}

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes('Files') ?? false;
}

function loadPasted(session: Session, event: ClipboardEvent): void {
  if (isTyping(event) || !event.clipboardData) return;
  const text = event.clipboardData.getData('text/plain');
  if (event.clipboardData.files.length > 0) loadFromEvent(session, event);
  else if (text.trim()) void session.loader.load([new File([text], nameForPaste(session))]);
}

/** A file takes the place of an earlier one of the same name, so each paste needs its own. */
function nameForPaste({ analysis }: Session): string {
  const taken = new Set(analysis.state.overview?.files.map((file) => file.name));
  let name = 'Pasted text';
  for (let number = 2; taken.has(name); number++) name = `Pasted text ${number}`;
  return name;
}
