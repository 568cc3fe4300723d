import type { ReactNode } from 'react';

/** A sentence from the core, with its `commands` set as code. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
