/** The grammar of single lines in the human-readable log, with whatever CI puts in front of them. */
import stripAnsi from 'strip-ansi';
import type { LoggedOp } from '../../model/recordings';
import type { AnnouncedChange } from './log';

export interface OperationLine {
  phase: 'start' | 'progress' | 'end' | 'failure';
  op: LoggedOp;
  address: string;
  deposedKey?: string;
  id?: string;
  trigger?: string;
  /** Seconds since the operation started. */
  elapsed: number;
  /** All that stands before the address. */
  prefix: string;
}

export interface Stamp {
  seconds: number;
  /** Since 1970, rather than since midnight. */
  dated: boolean;
  fractional: boolean;
}

const PHRASES = new Map<string, [OperationLine['phase'], LoggedOp]>([
  ['Creating...', ['start', 'create']],
  ['Modifying...', ['start', 'update']],
  ['Destroying...', ['start', 'delete']],
  ['Reading...', ['start', 'read']],
  ['Still creating...', ['progress', 'create']],
  ['Still modifying...', ['progress', 'update']],
  ['Still destroying...', ['progress', 'delete']],
  ['Still reading...', ['progress', 'read']],
  ['Creation complete', ['end', 'create']],
  ['Modifications complete', ['end', 'update']],
  ['Destruction complete', ['end', 'delete']],
  ['Read complete', ['end', 'read']],
  // A remote run prints the messages of the JSON log.
  ['Refreshing...', ['start', 'read']],
  ['Still refreshing...', ['progress', 'read']],
  ['Refresh complete', ['end', 'read']],
  ['Creation errored', ['failure', 'create']],
  ['Modifications errored', ['failure', 'update']],
  ['Destruction errored', ['failure', 'delete']],
  ['Refresh errored', ['failure', 'read']],
]);
const PHRASE = new RegExp(`: (${[...PHRASES.keys()].join('|').replaceAll('.', '\\.')})(?= \\[| after |\\s*$)`, 'g');

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_-]*`;
const KEY = String.raw`(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?`;
const ADDRESS = String.raw`(?:module\.${NAME}${KEY}\.)*(?:data\.|action\.)?${NAME}\.${NAME}${KEY}`;
const DEPOSED = String.raw`(?: \(deposed object (\w+)\))?`;
const SUBJECT = new RegExp(String.raw`(?<![\p{L}\p{N}_.-])(${ADDRESS})${DEPOSED}$`, 'u');
const ANNOUNCEMENT = new RegExp(String.raw`  # (${ADDRESS})${DEPOSED} (.*)`, 'u');
const REMOTE_ANNOUNCEMENT = new RegExp(String.raw`(?<![\p{L}\p{N}_.-])(${ADDRESS}): (Plan to \w+)\s*$`, 'u');
const DATA_SOURCE = new RegExp(String.raw`^(?:module\.${NAME}${KEY}\.)*data\.`, 'u');
const BLAME = new RegExp(String.raw`^\s+with (${ADDRESS}),`, 'u');
const ACTION = new RegExp(String.raw`Action (started|complete): (${ADDRESS})(?: \(triggered by (${ADDRESS})\))?`, 'u');
/** What a provisioner prints may itself be the output of an apply. */
const PROVISIONER_OUTPUT = / \((?:local|remote)-exec\): /;

/** No address and prefix are this long, and the patterns above are not linear. */
const LONGEST_HEAD = 2000;

/** Buildkite hides its timestamps in an escape sequence of its own. */
// oxlint-disable-next-line no-control-regex
const BUILDKITE_STAMP = /\u001b_bk;t=(\d{13})\u0007/g;

export function plainLines(text: string): string[] {
  const stamped = text.replace(BUILDKITE_STAMP, (_, time: string) => `${new Date(Number(time)).toISOString()} `);
  return stripAnsi(stamped).split(/\r{0,2}\n|\r/);
}

function secondsIn(duration: string): number {
  const [, hours, minutes, seconds] = /^(?:(\d{1,4})h)?(?:(\d{1,4})m)?(?:(\d{1,6})(?:\.\d+)?s)?$/.exec(duration) ?? [];
  return Number(hours ?? 0) * 3600 + Number(minutes ?? 0) * 60 + Number(seconds ?? 0);
}

function actionLine(line: string): OperationLine | null {
  const found = ACTION.exec(line.slice(0, LONGEST_HEAD));
  if (!found || PROVISIONER_OUTPUT.test(line)) return null;
  const [, word, address = '', trigger] = found;
  const phase = word === 'started' ? 'start' : 'end';
  return { phase, op: 'invoke', address, trigger, elapsed: 0, prefix: line.slice(0, found.index) };
}

export function operationLine(line: string): OperationLine | null {
  // A quoted key may hold one of the phrases, so the first few are tried in turn.
  for (const found of [...line.slice(0, LONGEST_HEAD).matchAll(PHRASE)].slice(0, 3)) {
    const subject = SUBJECT.exec(line.slice(0, found.index));
    const phrase = PHRASES.get(found[1] ?? '');
    if (!subject || !phrase) continue;
    const prefix = line.slice(0, subject.index);
    if (PROVISIONER_OUTPUT.test(prefix) || (phrase[1] === 'read' && !DATA_SOURCE.test(subject[1] ?? ''))) return null;
    const rest = line.slice(found.index + found[0].length).trimEnd();
    const elapsed = /^ after (\S+)/.exec(rest) ?? /[[ ](\w+) elapsed\]$/.exec(rest.slice(-40));
    return {
      phase: phrase[0],
      op: phrase[1],
      address: subject[1] ?? '',
      deposedKey: subject[2],
      id: /^ \[id=(.*)\]$/.exec(rest)?.[1],
      elapsed: secondsIn(elapsed?.[1] ?? ''),
      prefix,
    };
  }
  return actionLine(line);
}

const ANNOUNCEMENTS: [RegExp, AnnouncedChange['action']][] = [
  [/be replaced|^Plan to replace/, 'replace'],
  [/^will be created|^Plan to create/, 'create'],
  [/^will be updated|^Plan to update/, 'update'],
  [/^will be destroyed|^Plan to delete/, 'delete'],
  [/^will be read|^Plan to read/, 'read'],
];

export function announcedChange(line: string): AnnouncedChange | null {
  const pattern = line.includes('  # ') ? ANNOUNCEMENT : line.includes(': Plan to ') ? REMOTE_ANNOUNCEMENT : null;
  const [, address, ...rest] = pattern?.exec(line.slice(0, LONGEST_HEAD)) ?? [];
  const action = ANNOUNCEMENTS.find(([words]) => words.test(rest.at(-1) ?? ''))?.[1];
  return address && action ? { subject: address, action } : null;
}

/** `resource "aws_vpc" "main"` as `aws_vpc.main`. */
export function quotedBlock(text: string): string | undefined {
  const [, mode, type, name] = /(?:^|, in )(resource|data) "([^"]+)" "([^"]+)"/.exec(text) ?? [];
  return mode && `${mode === 'data' ? 'data.' : ''}${type}.${name}`;
}

export function blamedAddress(line: string): string | undefined {
  return BLAME.exec(line.slice(0, LONGEST_HEAD))?.[1];
}

export function isProvisionerOutput(line: string): boolean {
  return PROVISIONER_OUTPUT.test(line);
}

const STAMP = /(?:(\d{4})[-/](\d\d)[-/](\d\d)[T ])?(\d\d):(\d\d):(\d\d)([.,]\d+)?(Z|[+-]\d\d:?\d\d)?/;

export function stampIn(prefix: string): Stamp | null {
  const [found, year, month, day, hours, minutes, seconds, fraction, zone] = STAMP.exec(prefix) ?? [];
  if (!found) return null;
  const date = year ? `${year}-${month}-${day}` : '1970-01-01';
  const whole = Date.parse(`${date}T${hours}:${minutes}:${seconds}${zone ?? 'Z'}`) / 1000;
  if (Number.isNaN(whole)) return null;
  return {
    seconds: whole + Number(`0.${fraction?.slice(1) ?? 0}`),
    dated: year !== undefined && zone !== undefined,
    fractional: fraction !== undefined,
  };
}
