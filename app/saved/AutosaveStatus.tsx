import type { ReactNode } from 'react';
import { useAutosave, useSession } from '../session/hooks';
import { Button } from '../ui/Button';
import { Checkbox } from '../ui/fields';
import { Icon } from '../ui/Icon';

/** What this browser holds of the open investigation, with the ways to change that. */
export function AutosaveStatus(): ReactNode {
  const { autosave } = useSession();
  const { entries, currentId, status, offered, isRedacted, keepsOriginals } = useAutosave();
  const entry = entries.find(({ id }) => id === currentId);

  function describe(): string {
    if (status === 'failed') return 'This browser would not store your work. Export it to keep it.';
    if (entry?.unredacted) return 'Kept in this browser with the original files, secrets included.';
    if (entry && isRedacted) return 'Kept in this browser. Without the plan, new notes are not checked for secrets.';
    if (entry) return 'Kept in this browser, without the values that the files mark sensitive.';
    if (offered) return 'This browser keeps other notes on a plan with the same actions.';
    return status === 'saving' ? 'Saving…' : 'Nothing is stored until you write a note or change an answer.';
  }

  return (
    <section className="keeping stack" aria-label="Storage">
      <p className={status === 'failed' ? 'danger' : 'muted'}>
        <Icon name={status === 'failed' || entry?.unredacted ? 'warning' : 'lock'} />
        <output>{describe()}</output>
      </p>
      {offered && (
        <Button variant="primary" onClick={() => void autosave.openOffered(offered)}>
          Open the kept notes
        </Button>
      )}
      {!isRedacted && (
        <Checkbox className="muted" checked={keepsOriginals} onChange={(checked) => autosave.keepOriginals(checked)}>
          Keep the original files, secrets included, so that I can reveal values and add files after a reload
        </Checkbox>
      )}
      {entry && <Button onClick={() => void autosave.forget(entry.id)}>Clear from this browser</Button>}
    </section>
  );
}
