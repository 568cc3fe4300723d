import { useId, useRef, useState, type FormEvent, type ReactNode } from 'react';
import type { Moment, Note } from '../../src/core/api';
import { useQuery, useSession } from '../session/hooks';
import { newId } from '../session/id';
import type { Session } from '../session/session';
import { instancesIn } from '../session/view';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Field } from '../ui/fields';
import type { PinChoices } from './queries';
import { TeachingFields, teachingFrom } from './TeachingFields';

/** What the reader was looking at when the editor opened. The first moment is the likeliest. */
function surroundings(
  { view, playback }: Session,
  note: Note | null,
): { instances: number[]; moments: Moment[]; likely: Moment | undefined } {
  const { selection } = view.state;
  const playhead = { seconds: playback.state.time };
  const step = selection?.kind === 'step' ? { side: selection.side, step: selection.step, at: 'start' as const } : null;
  const likely = note ? note.moment : (step ?? (playhead.seconds > 0 ? playhead : undefined));
  return {
    instances: selection ? instancesIn(selection) : [],
    moments: likely ? [likely, playhead] : [playhead],
    likely,
  };
}

export function NoteEditor({ note }: { note: Note | null }): ReactNode {
  const session = useSession();
  const formId = useId();
  const [{ instances, moments, likely }] = useState(() => surroundings(session, note));
  const choices = useQuery('pinChoices', { instances, moments });
  const fields = useRef<HTMLFormElement>(null);
  const hasTyped = useRef(false);
  const isSaved = note !== null && session.notes.state.notebook.notes.includes(note);

  function close(): void {
    // A draft that Undo has brought back is as easily lost as a new one.
    if (hasTyped.current || (note && !isSaved)) session.notes.abandon(draft());
    else session.notes.set({ editing: null });
  }

  function onSubmit(event: FormEvent): void {
    event.preventDefault();
    if (choices) session.notes.save(draft());
  }

  function draft(): Note {
    const form = new FormData(fields.current ?? undefined);
    const [text = '', resource, moment] = ['text', 'resource', 'moment'].map((name) => String(form.get(name) ?? ''));
    return {
      id: note?.id ?? newId(),
      text: text.trim(),
      ...(resource && { resource }),
      ...(moment && { moment: JSON.parse(moment) as Moment }),
      ...teachingFrom(form, note, session.analysis.state.settings),
    };
  }

  const actions = (
    <>
      {note && (
        <Button className="note-delete danger" onClick={() => session.notes.delete(hasTyped.current ? draft() : note)}>
          Delete
        </Button>
      )}
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" type="submit" form={formId} disabled={!choices}>
        Save note
      </Button>
    </>
  );
  return (
    <Dialog title={note ? 'Edit the note' : 'Add a note'} onClose={close} actions={actions}>
      <form
        ref={fields}
        id={formId}
        className="stack note-fields"
        onSubmit={onSubmit}
        onInput={() => (hasTyped.current = true)}
      >
        <Field label="Note">
          <textarea
            name="text"
            rows={4}
            required
            defaultValue={note?.text}
            ref={focusWhenShown}
            onKeyDown={(event) => {
              if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
            }}
          />
        </Field>
        {choices && <Pins note={note} choices={choices} likely={likely} />}
        <TeachingFields note={note} />
      </form>
    </Dialog>
  );
}

function Pins({ note, choices, likely }: { note: Note | null; choices: PinChoices; likely?: Moment }): ReactNode {
  const resources = [...new Set([note?.resource, choices.resource])].filter((address) => address != null);
  return (
    <>
      <Field label="Pin to a resource">
        <select name="resource" defaultValue={(note ? note.resource : choices.resource) ?? ''}>
          <option value="">{resources.length > 0 ? 'None' : 'None: select a resource first'}</option>
          {resources.map((address) => (
            <option key={address} value={address}>
              {address}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Pin to a moment">
        <select name="moment" defaultValue={likely ? JSON.stringify(likely) : ''}>
          <option value="">None</option>
          {choices.moments.map(({ moment, label }) => (
            <option key={JSON.stringify(moment)} value={JSON.stringify(moment)}>
              {label}
            </option>
          ))}
        </select>
      </Field>
    </>
  );
}

/** A dialog that opens gives the focus to the element with this attribute, which React's `autoFocus` does not set. */
function focusWhenShown(field: HTMLElement | null): void {
  field?.setAttribute('autofocus', '');
}
