import { formatSeconds, plural } from '../../base/words';
import type { Run, Step } from '../../engines/run';
import type { Note } from '../../model/notebook';
import type { Side } from '../../model/settings';
import { shownRun, type Analysis } from '../analysis';
import { secondsAt } from '../moments';
import { escapeMarkdown, markdownCode } from './escape';

const MOST_STEPS = 60;

interface Row {
  seconds: number;
  cells: string[];
}

/** A long run keeps its beginning, its end and every failure. */
function stepsWorthListing(started: Step[]): Step[] {
  const edge = MOST_STEPS / 2;
  return started.filter((step, index) => step.failed || index < edge || index >= started.length - edge);
}

function stepRow({ id, start, end, failed, timing }: Step, run: Run): Row {
  const took = end === null ? '' : `${timing === 'estimated' ? 'about ' : ''}${formatSeconds(end - (start ?? 0))}`;
  const result = failed ? '**failed**' : end === null ? 'unfinished' : run.recorded ? 'done' : '';
  return { seconds: start ?? 0, cells: [markdownCode(id, true), took, result] };
}

/** A note on a step belongs to that engine's table, and a note on a time to both. */
function noteRows(analysis: Analysis, side: Side, notes: Note[]): Row[] {
  return notes.flatMap(({ moment, text }) => {
    const seconds = moment && ('seconds' in moment || moment.side === side) ? secondsAt(analysis, moment) : null;
    return seconds === null ? [] : { seconds, cells: [`Note: ${escapeMarkdown(text)}`, '', ''] };
  });
}

/** Undefined for a time that is no date. */
function utc(milliseconds: number): string | undefined {
  return new Date(milliseconds).toJSON()?.slice(0, 19).replace('T', ' ');
}

function tableRow(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

/** One engine's steps in order of start, with the reader's notes among them. */
export function timelineTable(analysis: Analysis, side: Side, notes: Note[]): string[] {
  const run = shownRun(analysis, side);
  const replay = run.recorded ? analysis.replays[side] : undefined;
  const heading = `### ${escapeMarkdown(run.label)}, ${replay ? `as logged in ${markdownCode(replay.file)}` : 'predicted'}`;
  const steps = run.steps.filter(({ op }) => op !== 'join');
  const started = steps.filter(({ start }) => start !== null).sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
  if (started.length === 0) return [heading, 'No step starts.'];

  const listed = stepsWorthListing(started);
  const rows = [...listed.map((step) => stepRow(step, run)), ...noteRows(analysis, side, notes)];
  const began = replay?.log?.startedAt ?? null;
  const clock = (seconds: number): string[] => (began === null ? [] : [utc(began + seconds * 1000)?.slice(11) ?? '']);
  const header = ['Start', ...(began === null ? [] : ['UTC']), 'Step', 'Took', 'Result'];
  const table = [
    tableRow(header),
    tableRow(header.map(() => '---')),
    ...rows
      .sort((a, b) => a.seconds - b.seconds)
      .map(({ seconds, cells }) => tableRow([formatSeconds(seconds), ...clock(seconds), ...cells])),
  ];
  const remarks = [
    began !== null && `It began at ${utc(began)} UTC.`,
    started.some(({ timing }) => timing === 'estimated') && 'Times that no log measured are estimates.',
    listed.length < started.length && `${plural(started.length - listed.length, 'step')} in the middle not shown.`,
    started.length < steps.length && `${plural(steps.length - started.length, 'step')} never started.`,
  ].filter((remark) => remark !== false);
  return [heading, ...(remarks.length > 0 ? [remarks.join(' ')] : []), table.join('\n')];
}
