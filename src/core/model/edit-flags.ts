/** An edit as the command line spells it: `--read-from ADDRESS:ARGUMENT=TARGET:ATTRIBUTE`. */
import type { ConfigEdit } from './settings';

/** What each flag takes. */
export const EDIT_SYNTAX: Record<ConfigEdit['kind'], string> = {
  'create-first': 'address',
  'delete-first': 'address',
  'ignore-changes': 'address:argument',
  'replace-triggered-by': 'address=target[:attribute]',
  'depends-on': 'address=target',
  'drop-depends-on': 'address',
  'read-from': 'address:argument=target:attribute',
  'generate-name': 'address',
  moved: 'address=target',
  change: 'address:argument',
  protect: 'address',
  'retain-on-delete': 'address',
  'replace-on-changes': 'address:argument',
};

export function flagsOf({ kind, address, argument, target, attribute }: ConfigEdit): string[] {
  const part = (sign: string, text: string | undefined): string => (text === undefined ? '' : sign + text);
  return [`--${kind}`, address + part(':', argument) + part('=', target) + part(':', attribute)];
}

/** A quoted key may hold any character. */
const ADDRESS = String.raw`(?:"(?:[^"\\]|\\.)*"|[^":=])+`;
const FLAG_VALUE = new RegExp(
  `^(?<address>${ADDRESS})(?::(?<argument>[^=]+))?(?:=(?<target>${ADDRESS})(?::(?<attribute>.+))?)?$`,
  's',
);

/** Null unless the text has just the parts that the kind takes. */
export function parseEdit(kind: ConfigEdit['kind'], text: string): ConfigEdit | null {
  const { address, ...parts } = FLAG_VALUE.exec(text)?.groups ?? {};
  const edit =
    address === undefined
      ? null
      : { kind, address, ...Object.fromEntries(Object.entries(parts).filter(([, part]) => part)) };
  return edit && isComplete(edit) ? edit : null;
}

export function isComplete(edit: ConfigEdit): boolean {
  const syntax = EDIT_SYNTAX[edit.kind];
  return (['argument', 'target', 'attribute'] as const).every(
    (part) => syntax.includes(`[:${part}]`) || syntax.includes(part) === (edit[part] !== undefined),
  );
}
