import { plural } from '../../../base/words';
import { hasOwnDuration } from '../../../engines/durations';
import type { Run, Step } from '../../../engines/run';
import type { Model } from '../../../model/model';
import type { Note } from '../../../model/notebook';
import type { Side } from '../../../model/settings';
import type { Analysis } from '../../analysis';
import { lengthInWords, timeInWords } from '../../replay/phrases';
import { stepName } from '../../wording';
import { escapeMarkdown, markdownCode } from '../escape';
import { dayOf, timeOfDay } from './clock';
import { firstLineOf, isOneLine } from './notes';

const MOST_STEPS = 60;

interface Row {
  seconds: number;
  cells: string[];
}

/** A long run keeps its beginning, its end and every step that did not end well. */
function stepsWorthListing(started: Step[]): Step[] {
  const edge = MOST_STEPS / 2;
  return started.filter(
    ({ failed, unfinished }, index) => failed || unfinished || index < edge || index >= started.length - edge,
  );
}

function stepRow(model: Model, run: Run, step: Step): Row {
  const { start, end, failed, unfinished, timing } = step;
  const seconds = (end ?? 0) - (start ?? 0);
  const isFine = run.recorded && !step.wholeSeconds && seconds < 1;
  const length = isFine ? `${Math.round(seconds * 1000)} ms` : lengthInWords(seconds, step);
  const isTimed = !unfinished && (timing !== 'estimated' || (!run.recorded && hasOwnDuration(model, step)));
  const took = isTimed ? `${timing === 'estimated' ? 'about ' : ''}${length}` : '';
  const result = unfinished
    ? '**unfinished**'
    : failed
      ? run.recorded
        ? '**failed**'
        : '**fails**'
      : run.recorded
        ? 'done'
        : '';
  return { seconds: start ?? 0, cells: [markdownCode(stepName(step), true), took, result] };
}

/** Null for a note that has no place in this table. Two runs have two clocks, so a fixed time fits only a lone table. */
export function placeOfNote({ consequences }: Analysis, sides: Side[], side: Side, { moment }: Note): number | null {
  if (!moment) return null;
  if ('seconds' in moment) return sides.length === 1 ? moment.seconds : null;
  const step = moment.side === side ? consequences[side].run.steps.find(({ id }) => id === moment.step) : undefined;
  return step?.[moment.at] ?? null;
}

function noteCell(note: Note, number: number): string {
  const line = firstLineOf(note.text).replace(/(?<!\\)\|/g, '\\|');
  // The first line of a longer note may open a list or a block of code.
  return `**Note ${number}**${isOneLine(note) ? `: ${line}` : /^[\p{L}\p{N}]/u.test(line) ? `: ${line} (more below)` : ', below'}`;
}

function tableRow(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

/** One engine's steps in order of start, with the attempts and the author's notes among them. */
export function timelineTable(analysis: Analysis, sides: Side[], side: Side, notes: Note[]): string[] {
  const { model, consequences, replays } = analysis;
  const { run } = consequences[side];
  const log = run.recorded ? replays[side]?.log : null;
  const heading = `### ${escapeMarkdown(run.label)}, ${log ? `as logged in ${markdownCode(log.file)}` : 'predicted'}`;
  const steps = run.steps.filter(({ op }) => op !== 'join');
  const started = steps.filter(({ start }) => start !== null).sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
  if (started.length === 0) return [heading, 'No step starts.'];

  const listed = stepsWorthListing(started);
  const rows: Row[] = [
    ...(log?.retries ?? []).map(({ file, start }, place) => ({
      seconds: start,
      cells: [`**Attempt ${place + 2} begins**${file === log?.file ? '' : `, in ${markdownCode(file, true)}`}`, '', ''],
    })),
    ...listed.map((step) => stepRow(model, run, step)),
    ...notes.flatMap((note, index) => {
      const seconds = placeOfNote(analysis, sides, side, note);
      return seconds === null ? [] : { seconds, cells: [noteCell(note, index + 1), '', ''] };
    }),
  ].sort((a, b) => a.seconds - b.seconds);
  const day = dayOf(log);
  const hasClock = log ? log.clock !== 'order' : started.some((step) => hasOwnDuration(model, step));
  const precision = started.find(({ wholeSeconds }) => wholeSeconds) ?? {};
  const when = (seconds: number, place: number): string =>
    timeOfDay(log, seconds) ?? (hasClock ? timeInWords(seconds, precision) : String(place + 1));
  const table = [
    tableRow([day ? 'Time (UTC)' : hasClock ? 'Start' : 'Order', 'Step', 'Took', 'Result']),
    tableRow(['---', '---', '---', '---']),
    ...rows.map(({ seconds, cells }, place) => tableRow([when(seconds, place), ...cells])),
  ];
  const unstarted = plural(steps.length - started.length, 'step');
  const remarks = [
    day && `On ${day}.`,
    !log && hasClock && 'Times that no log measured are estimates.',
    listed.length < started.length && `${plural(started.length - listed.length, 'step')} in the middle not shown.`,
    started.length < steps.length &&
      `${unstarted} ${log?.status === 'cut-off' ? 'had not started when the log stops' : log ? 'never started' : 'would never start'}.`,
  ].filter(Boolean);
  return [heading, ...(remarks.length > 0 ? [remarks.join(' ')] : []), table.join('\n')];
}
