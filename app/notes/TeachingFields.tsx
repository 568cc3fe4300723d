import type { ReactNode } from 'react';
import type { Note, Question, Settings } from '../../src/core/api';
import { Field } from '../ui/fields';

function questionFrom(field: (name: string) => string): Question | undefined {
  const lines = field('choices')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  if (!field('prompt')) return undefined;
  const starred = lines.findIndex((line) => line.startsWith('*'));
  return {
    prompt: field('prompt'),
    choices: lines.map((line) => line.replace(/^\*\s*/, '')),
    answer: Math.max(0, starred),
    explanation: field('explanation'),
  };
}

export function teachingFrom(
  form: FormData,
  note: Note | null,
  present: Settings,
): Pick<Note, 'settings' | 'hcl' | 'question'> {
  const field = (name: string): string => String(form.get(name) ?? '').trim();
  const settings = { kept: note?.settings, present }[field('settings')];
  const question = questionFrom(field);
  return { ...(settings && { settings }), ...(field('hcl') && { hcl: field('hcl') }), ...(question && { question }) };
}

/** What turns an investigation into a lesson. */
export function TeachingFields({ note }: { note: Note | null }): ReactNode {
  const question = note?.question;
  const choices = question?.choices.map((choice, index) => (index === question.answer ? `* ${choice}` : choice));
  return (
    <details open={Boolean(note?.settings ?? note?.hcl ?? question)}>
      <summary className="more">For teaching</summary>
      <div className="stack">
        <Field label="Answers and experiments on this slide">
          <select name="settings" defaultValue={note?.settings ? 'kept' : 'none'}>
            <option value="none">As on the slide before</option>
            {note?.settings && <option value="kept">As saved with this note</option>}
            <option value="present">As they are now</option>
          </select>
        </Field>
        <Field label="HCL to show">
          <textarea name="hcl" className="mono" rows={3} spellCheck={false} defaultValue={note?.hcl} />
        </Field>
        <Field label="A question to ask before they take effect">
          <input name="prompt" defaultValue={question?.prompt} />
        </Field>
        <Field label="Its choices, one a line, with * before the right one">
          <textarea name="choices" rows={3} defaultValue={choices?.join('\n')} />
        </Field>
        <Field label="Why that is right">
          <input name="explanation" defaultValue={question?.explanation} />
        </Field>
      </div>
    </details>
  );
}
