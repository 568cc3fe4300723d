import { isObject } from '../../base/json';
import type { RunStatus } from '../../model/recordings';
import { fieldsOf, textOf, type Fields } from './fields';
import { Journal } from './journal';
import type { LoggedPreview, LoggedRun, PulumiLogDocument, PulumiSteps } from './log';
import { errorsIn, providerOp, stepOf, summarised, type ResourceList } from './pulumi-steps';

const STEP_EVENTS = ['resourcePreEvent', 'resOutputsEvent', 'resOpFailedEvent'] as const;
const EVENTS = [...STEP_EVENTS, 'preludeEvent', 'diagnosticEvent', 'summaryEvent', 'cancelEvent'];
/** The year 5138. A later one is damage. */
const LATEST_TIMESTAMP = 1e11;
/** The object exists, and is in the state with its errors. */
const PARTIAL_FAILURE = 1;

export function isEngineEvent(event: Fields): boolean {
  return EVENTS.some((kind) => isObject(event[kind]));
}

const numberOf = (value: unknown): number => (typeof value === 'number' && Number.isFinite(value) ? value : 0);

/** A preview's events may come before those of the run. Each phase has one prelude and its own sequence numbers. */
function phasesOf(events: Fields[]): Fields[][] {
  let phase: Fields[] = [];
  const phases = [phase];
  let begun = false;
  for (const event of events) {
    if (event.preludeEvent && begun) phases.push((phase = []));
    begun ||= event.preludeEvent !== undefined;
    phase.push(event);
  }
  return phases;
}

function isPreviewPhase(phase: Fields[]): boolean {
  return phase.some(
    (e) => fieldsOf(e.resourcePreEvent).planning === true || fieldsOf(e.summaryEvent).isPreview === true,
  );
}

function outcomeOf(phase: Fields[], hasErrors: boolean): RunStatus {
  const summary = phase.find((event) => event.summaryEvent)?.summaryEvent;
  const result = textOf(fieldsOf(summary).result);
  if (result !== undefined) return result === 'succeeded' ? 'succeeded' : 'failed';
  // Older versions state no result.
  if (summary === undefined && !phase.some((event) => event.cancelEvent)) return 'cut-off';
  return hasErrors || phase.some((event) => event.resOpFailedEvent) ? 'failed' : 'succeeded';
}

function readPhase(phase: Fields[], resources: ResourceList): LoggedRun {
  const journal = new Journal();
  const kept = new Set<string>();
  const replaced = new Set<string>();
  for (const event of phase) {
    const time = numberOf(event.timestamp);
    if (time > 0 && time < LATEST_TIMESTAMP) journal.tick(time);
    const kind = STEP_EVENTS.find((known) => event[known]);
    if (kind === undefined) continue;
    const step = fieldsOf(fieldsOf(event[kind]).metadata);
    const subject = resources.add(step.urn, ...[step.old, step.new].filter(isObject));
    if (subject === undefined) continue;
    if (step.op === 'same') kept.add(subject);
    if (step.op === 'create-replacement' || step.op === 'delete-replaced') replaced.add(subject);
    const op = providerOp(step.op);
    if (op === undefined) continue;
    const oldId = textOf(fieldsOf(step.old).id);
    const objectId = op === 'delete' ? oldId : undefined;
    if (kind === 'resourcePreEvent') journal.start({ subject, op, oldId }, objectId);
    else {
      const running = op === 'create' ? journal.runningOperation(subject, op) : undefined;
      if (running && fieldsOf(event.resOpFailedEvent).status === PARTIAL_FAILURE) running.tookEffect = true;
      journal.end({ subject, op }, { failed: kind === 'resOpFailedEvent', objectId });
    }
  }
  const errors = errorsIn(phase.map((event) => fieldsOf(event.diagnosticEvent)));
  const timed = journal.now > 0;
  const announced = [...replaced].map((subject) => ({ subject, action: 'replace' as const }));
  const run = journal.finish(timed ? 'seconds' : 'order', outcomeOf(phase, errors.length > 0), timed, announced);
  return { ...run, errors, kept: [...kept] };
}

function stepsOfPhase(phase: Fields[]): PulumiSteps {
  const isPreview = isPreviewPhase(phase);
  const steps = phase.map(({ resourcePreEvent }) => fieldsOf(fieldsOf(resourcePreEvent).metadata));
  const counts = fieldsOf(phase.find(({ summaryEvent }) => summaryEvent)?.summaryEvent).resourceChanges;
  const summary = summarised(
    counts,
    phase.map((event) => fieldsOf(event.diagnosticEvent)),
  );
  return {
    from: isPreview ? 'preview events' : 'up',
    steps: steps.flatMap((step) => stepOf(step, [step.old, step.new], [step.diffs, step.keys])),
    ...summary,
    failed: isPreview && summary.failed,
  };
}

/** Reads the engine's events, as `pulumi up --json` and `--event-log` write them. */
export function readEngineEvents(
  events: Fields[],
  resources: ResourceList,
): Pick<PulumiLogDocument, 'preview' | 'ups' | 'steps'> {
  let preview: LoggedPreview | null = null;
  const ups: LoggedRun[] = [];
  let decided: Fields[] | undefined;
  for (const phase of phasesOf(events)) {
    const run = readPhase(phase, resources);
    if (!isPreviewPhase(phase)) {
      ups.push(run);
      decided ??= phase;
    }
    // The preview of a retry shows only what was left to do.
    if (ups.length > 0) continue;
    decided = phase;
    // Some versions show a step of a preview twice.
    const once = new Map(
      run.operations.map(({ subject, op, oldId }) => [`${op} ${oldId} ${subject}`, { subject, op }]),
    );
    preview = { source: 'preview', operations: [...once.values()], errors: run.errors };
  }
  return { preview, ups, steps: stepsOfPhase(decided ?? []) };
}
