import { Fragment, type ReactNode } from 'react';

const COMMAND = /`([^`]+)`/;
/** The modules that an address starts with, when a resource follows. */
const MODULES = /\b((?:module\.[\w-]+(?:\[[^\]\s]*\])?\.)+)(?=[a-z])/;
const LONG_WORD = /(\S{30,})/;

/** Splits at a pattern with one group, and draws the matches and the rest each in their own way. */
function alternate(text: string, pattern: RegExp, match: Draw, rest: Draw): ReactNode {
  return text.split(pattern).map((part, index) => <Fragment key={index}>{(index % 2 ? match : rest)(part)}</Fragment>);
}

type Draw = (text: string) => ReactNode;

/** A sentence from the core, with its `commands` set as code, and module paths dimmed so that resources stand out. */
export function Prose({ text }: { text: string }): ReactNode {
  const breakable: Draw = (part) => <Breakable text={part} />;
  const modules: Draw = (part) => (
    <>
      <span className="prose-modules">{breakable(part)}</span>
      <wbr />
    </>
  );
  return alternate(
    text,
    COMMAND,
    (part) => <code>{part}</code>,
    (part) => alternate(part, MODULES, modules, breakable),
  );
}

export function Paragraph({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <p className={className}>
      <Prose text={text} />
    </p>
  );
}

/** Lets a long address wrap between its parts, rather than in the middle of a word. */
export function Breakable({ text }: { text: string }): ReactNode {
  const withBreaks: Draw = (word) =>
    word.split(/(?=\.[a-z]|\[")/).map((part, index) => (
      <Fragment key={index}>
        {index > 0 && <wbr />}
        {part}
      </Fragment>
    ));
  return alternate(text, LONG_WORD, withBreaks, (part) => part);
}
