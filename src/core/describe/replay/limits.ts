/** What the files cannot tell, in sentences. */
import type { ReplayResult } from '../../analysis/replay/replay';
import { plural } from '../../base/words';
import type { Model } from '../../model/model';
import type { Clock, RecordedRun } from '../../model/recordings';
import type { Side } from '../../model/settings';

const CLOCKS: Record<Clock, string | null> = {
  exact: null,
  seconds: 'The log tells the time in whole seconds. Its order is exact; events within a second are spread evenly.',
  durations:
    'The log has no usable timestamps. Its order is exact; times are rebuilt from the durations that it prints, to within a second each, and pauses between steps are lost.',
  order: 'The log has no times. Its order is exact, and each start and end is shown one second after the last.',
};

const NEEDS_PREVIEW =
  'To see why each resource changes, add a preview or the stack export from before it: `pulumi preview --json`, `pulumi stack export`.';
const NEEDS_PLAN =
  'To see why each resource changes, and what the other engine would do, add the plan: `tofu show -json tfplan > plan.json`.';

export function limitsOfReplay(model: Model, { side, log }: ReplayResult): string[] {
  if (log || model.plan) return log ? limitsOfLog(model, side, log) : [];
  return [
    'A saved plan takes every unknown value as changed, so `up` may replace less.',
    'It has no times and no order between resources, so its steps are shown one at a time, dependencies first.',
    'To see why each resource changes, add a preview: `pulumi preview --json`.',
  ];
}

function limitsOfLog(model: Model, side: Side, log: RecordedRun): string[] {
  const untimedFailure = log.operations.some(({ endEstimated }) => endEstimated);
  const mayBeTainted = log.operations.some(
    ({ op, failed, tainted, tookEffect, attempt }) => op === 'create' && failed && !tainted && !tookEffect && !attempt,
  );
  const edges = side === 'pulumi' ? ' A stack export or a preview adds them.' : '';
  return [
    log.status === 'cut-off' &&
      'The log stops with neither a summary nor an error, so more may have happened, and an unfinished step may have failed.',
    log.startsLate && 'The beginning of the log is missing. Steps from before it are shown as taking no time.',
    log.otherRuns && `The file holds ${plural(log.otherRuns, 'further apply', 'further applies')}, of another change.`,
    log.retries && log.startedAt === null && 'The logs have no dates, so the time between attempts is not known.',
    mayBeTainted &&
      side === 'opentofu' &&
      !model.afterState &&
      'A create that fails late leaves a tainted object, which only the state shows: `tofu show -json > after-state.json`.',
    log.otherDeployment &&
      "The log's object ids are not the plan's: it is the same change, made another time or elsewhere.",
    CLOCKS[log.clock],
    untimedFailure && 'A failed step prints no last line, so its end is an estimate.',
    !model.plan && model.groups.length === 0 && `A log holds no dependencies, so no arrows are drawn.${edges}`,
    !model.plan && (side === 'pulumi' ? NEEDS_PREVIEW : NEEDS_PLAN),
  ].filter((sentence) => typeof sentence === 'string');
}
