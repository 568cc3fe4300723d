import { Fragment, type ReactNode } from 'react';

/** A sentence from the core, with its `commands` set as code. */
export function Prose({ text }: { text: string }): ReactNode {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : <Breakable key={index} text={part} />));
}

/** Lets a long address wrap between its parts, rather than in the middle of a word. */
export function Breakable({ text }: { text: string }): ReactNode {
  return text.split(/(?<=[a-z\]]\.)(?=[a-z])|(?=\[")/).map((part, index) => (
    <Fragment key={index}>
      {index > 0 && <wbr />}
      {part}
    </Fragment>
  ));
}
