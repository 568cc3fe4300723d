import type { ReactNode } from 'react';
import type { Note, Question, Settings } from '../../src/core/api';

function questionFrom(field: (name: string) => string): Question | undefined {
  const lines = field('choices')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  if (!field('prompt')) return undefined;
  return {
    prompt: field('prompt'),
    choices: lines.map((line) => line.replace(/^\*\s*/, '')),
    answer: Math.max(
      0,
      lines.findIndex((line) => line.startsWith('*')),
    ),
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
        <label>
          <span>Answers and experiments on this slide</span>
          <select name="settings" defaultValue={note?.settings ? 'kept' : 'none'}>
            <option value="none">As on the slide before</option>
            {note?.settings && <option value="kept">As saved with this note</option>}
            <option value="present">As they are now</option>
          </select>
        </label>
        <label>
          <span>HCL to show</span>
          <textarea name="hcl" className="mono" rows={3} spellCheck={false} defaultValue={note?.hcl} />
        </label>
        <label>
          <span>A question to ask before they take effect</span>
          <input name="prompt" defaultValue={question?.prompt} />
        </label>
        <label>
          <span>Its choices, one a line, with * before the right one</span>
          <textarea name="choices" rows={3} defaultValue={choices?.join('\n')} />
        </label>
        <label>
          <span>Why that is right</span>
          <input name="explanation" defaultValue={question?.explanation} />
        </label>
      </div>
    </details>
  );
}
