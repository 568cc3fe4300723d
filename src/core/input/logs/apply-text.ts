import type { Clock } from '../../model/recordings';
import { Journal } from './journal';
import type { AnnouncedChange, ApplyLogDocument, LoggedError, LoggedRun } from './log';
import { errorAt } from './text-errors';
import {
  announcedChange,
  isProvisionerOutput,
  operationLine,
  stampIn,
  type OperationLine,
  type Stamp,
} from './text-lines';

interface Section {
  lines: (OperationLine & { stamp: Stamp | null })[];
  errors: LoggedError[];
  announced: AnnouncedChange[];
  completed: boolean;
  countsChanges?: boolean;
}

const DAY = 86_400;
/** A running operation prints a line this often. */
const PROGRESS_INTERVAL = 10;
const PLAN_BEGINS = /(?:OpenTofu|Terraform) will perform the following actions|No changes\. /;
const APPLY_ENDS = /(?:Apply|Destroy) complete! Resources: (.*)/;

const newSection = (): Section => ({ lines: [], errors: [], announced: [], completed: false });
const changesAnything = (section: Section): boolean => section.lines.some(({ op }) => op !== 'read');
const keyOf = ({ op, address }: OperationLine): string => `${op} ${address}`;

/** A job's log may hold a plan, an apply and a retry. Each plan starts a section, which drops the reads before it. */
function sectionsOf(lines: string[]): Section[] {
  let section = newSection();
  const sections = [section];
  let margin = 0;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const operation = operationLine(line);
    if (operation) {
      if (section.completed || section.errors.length > 0) sections.push((section = newSection()));
      section.lines.push({ ...operation, stamp: stampIn(operation.prefix) });
      margin = operation.prefix.length;
      continue;
    }
    if (isProvisionerOutput(line)) continue;
    const announced = announcedChange(line);
    const failure = section.lines.length > 0 && !section.completed ? errorAt(lines, index, margin) : null;
    const counts = APPLY_ENDS.exec(line)?.[1];
    if (announced) {
      // A remote run has no heading above its plan.
      if (section.lines.length > 0) sections.push((section = newSection()));
      section.announced.push(announced);
    } else if (failure) {
      section.errors.push(failure.error);
      index = failure.next - 1;
    } else if (PLAN_BEGINS.test(line)) sections.push((section = newSection()));
    else if (counts !== undefined)
      Object.assign(section, { completed: true, countsChanges: /[1-9]\d* (?:added|changed|destroyed)/.test(counts) });
  }
  return sections.filter((found) => found.completed || changesAnything(found));
}

/** Output that was buffered, or printed again afterwards, has stamps that say less time passed than its own lines do. */
function stampsAreTrue({ lines }: Section): boolean {
  if (!lines.every(({ stamp }) => stamp)) return false;
  const starts = new Map<string, number>();
  let claimed = 0;
  let stamped = 0;
  for (const line of lines) {
    const time = line.stamp?.seconds ?? 0;
    const start = starts.get(keyOf(line));
    if (line.phase === 'start') starts.set(keyOf(line), time);
    else if (start !== undefined && line.elapsed > 2) {
      claimed += line.elapsed;
      stamped += time < start - DAY / 2 ? time - start + DAY : time - start;
    }
  }
  return stamped >= claimed / 2;
}

/**
 * A failed operation prints no last line: it ended before its next progress line was due.
 * Each failure has an error. Where errors are too few to go round, a last line may be lost, and the end stays unknown.
 */
function endFailures(run: LoggedRun, lastElapsed: Map<string, number>): void {
  const lastTurn = run.operations.reduce((last, { startTurn, endTurn }) => Math.max(last, endTurn ?? startTurn), 0);
  const provisioned = new Set(run.errors.filter(({ text }) => / provisioner error/.test(text)).map((e) => e.subject));
  const blamed = new Set(run.errors.map(({ subject }) => subject));
  const open = run.operations.filter(({ end }) => end === null);
  const named = open.filter(({ subject }) => blamed.has(subject));
  const unnamedErrors = run.errors.filter(({ subject }) => subject === null).length;
  for (const operation of open.length - named.length > unnamedErrors ? named : open) {
    const lastSeen = operation.start + (lastElapsed.get(`${operation.op} ${operation.subject}`) ?? 0);
    operation.end = Math.max(Math.min(lastSeen + PROGRESS_INTERVAL, run.duration), operation.start + 0.5);
    operation.endTurn = lastTurn + 1;
    operation.failed = operation.endEstimated = true;
  }
  for (const operation of run.operations) {
    if (operation.failed && operation.op === 'create' && provisioned.has(operation.subject)) operation.tainted = true;
  }
  run.duration = run.operations.reduce((last, { start, end }) => Math.max(last, end ?? start), 0);
}

function applyOf(section: Section): LoggedRun {
  const journal = new Journal();
  const stamped = section.lines.length > 0 && stampsAreTrue(section);
  const lastElapsed = new Map<string, number>();
  let midnights = 0;
  for (const line of section.lines) {
    const { phase, op, address: subject, elapsed, stamp, trigger } = line;
    if (stamped && stamp) {
      if (stamp.seconds + midnights * DAY < journal.now - DAY / 2) midnights++;
      journal.tick(stamp.seconds + midnights * DAY);
    } else {
      // With no stamps, the clock is moved on by what each line says has passed since its operation started.
      const running = phase === 'start' ? undefined : journal.runningOperation(subject, op);
      journal.tick(running ? journal.timeOfStart(running) + elapsed : 0);
    }
    if (phase === 'start')
      journal.start({ subject, op, oldId: line.id, deposedKey: line.deposedKey, trigger }, trigger);
    else if (phase === 'progress') lastElapsed.set(keyOf(line), elapsed);
    else journal.end({ subject, op, trigger }, { elapsed, objectId: trigger, failed: phase === 'failure' });
  }
  journal.errors.push(...section.errors);

  const fractional = section.lines.some(({ stamp }) => stamp?.fractional);
  const clock: Clock = !stamped ? 'durations' : fractional ? 'exact' : 'seconds';
  const status = section.errors.length > 0 ? 'failed' : section.completed ? 'succeeded' : 'cut-off';
  const dated = stamped && section.lines.every(({ stamp }) => stamp?.dated);
  const run = journal.finish(clock, status, dated, section.announced);
  if (status === 'failed') endFailures(run, lastElapsed);
  return { ...run, isConcise: section.countsChanges && !journal.changesAnything };
}

/** Reads what `apply` prints for people. Null when the text shows no apply, as the output of `plan` does. */
export function readApplyText(name: string, lines: string[]): ApplyLogDocument | null {
  const applies = sectionsOf(lines).map(applyOf);
  if (applies.length === 0) return null;
  const tool = /(OpenTofu|Terraform) (?:will perform|used the selected|has been successfully|v\d)/.exec(
    lines.join('\n'),
  )?.[1];
  return { kind: 'apply-log', name, tool: tool === 'OpenTofu' || tool === 'Terraform' ? tool : null, applies };
}
