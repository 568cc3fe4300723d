import {
  at,
  blockOf,
  describeCaveats,
  endingOf,
  foldAddresses,
  groupBy,
  PULUMI_PROFILES,
  shownRun,
  speaksPulumi,
  stepName,
  titleOf,
  unique,
  type Analysis,
  type Ending,
  type InstanceId,
  type Model,
  type Op,
  type Run,
  type Side,
} from '../../src/core/api';
import { marksOf } from '../graph/scene/marks';
import type { Mark } from '../graph/scene/scene';
import { guessView, type GuessView } from '../lists/queries';
import { failureAccountOf, type FailureAccount } from './failure-account';

/** What a pane's header says, and what a screen reader is told in place of the picture. */
export interface PaneSummary {
  side: Side;
  label: string;
  source: 'recorded' | 'predicted' | 'previewed' | 'no change';
  /** How its apply ends, and what is harmed. Null where the files tell of no apply. */
  ending: (Ending & { instances: InstanceId[] }) | null;
  failure: FailureAccount | null;
  /** The first steps, by their start. */
  order: OrderedStep[];
  stepCount: number;
  caveats: string[];
  /** Addresses. */
  marked: Record<Mark, string[]>;
  /** The engines that this pane can be switched to. */
  profiles: typeof PULUMI_PROFILES;
  naming: GuessView | undefined;
}

export interface OrderedStep {
  id: string;
  title: string;
  op: Op;
  instance: InstanceId;
  /** Short, and different for each resource. */
  name: string;
  start: number;
  end: number;
}

const MOST_STEPS_TOLD = 60;

export function paneSummaryOf(analysis: Analysis, side: Side): PaneSummary {
  const { model, guesses } = analysis;
  const run = shownRun(analysis, side);
  const started = startedSteps(run);
  const told = started.slice(0, MOST_STEPS_TOLD);
  const names = shortNames(model, unique(told.map((step) => step.instance)));
  const addresses = (wanted: Mark): string[] => {
    const marked = [...marksOf(analysis)].flatMap(([id, mark]) => (mark === wanted ? id : []));
    return (speaksPulumi(model) ? marked.map((id) => titleOf(model, id)) : foldAddresses(model, marked)).slice(
      0,
      MOST_STEPS_TOLD,
    );
  };
  const chooses = side === 'pulumi' && model.plan !== null && !speaksPulumi(model);
  const naming = chooses ? guesses.find(({ kind }) => kind === 'naming') : undefined;

  return {
    side,
    label: run.label,
    source: sourceOf(model, run),
    ending: model.plan || run.recorded ? shownEnding(analysis, side, run) : null,
    failure: failureAccountOf(analysis, side),
    order: told.map((step) => ({ ...step, name: names.get(step.instance) ?? '' })),
    stepCount: started.length,
    caveats: describeCaveats(analysis.model, run),
    marked: { outcome: addresses('outcome'), possible: addresses('possible'), order: addresses('order') },
    profiles: chooses ? PULUMI_PROFILES : [],
    naming: naming && guessView(naming),
  };
}

function shownEnding(analysis: Analysis, side: Side, run: Run): PaneSummary['ending'] {
  const consequences = analysis.consequences[side];
  const { dataLost, failures, missing, tainted } = consequences;
  if (failures.length > 0 && !run.steps.some(({ failed }) => failed))
    return { text: 'had all succeeded', isHarmful: false, instances: [] };
  const harmed = [...dataLost, ...failures, ...missing.vanished].map(({ instance }) => instance);
  const { text, isHarmful } = endingOf(consequences);
  const log = run.recorded ? analysis.replays[side]?.log : null;
  const parts = [
    text,
    tainted.length > 0 && `${tainted.length} tainted`,
    isHarmful && log?.status === 'succeeded' && log.retries?.length && `attempt ${log.retries.length + 1} succeeds`,
  ];
  return { text: parts.filter(Boolean).join(', '), isHarmful, instances: unique([...harmed, ...missing.destroyed]) };
}

function sourceOf({ plan, recordings }: Model, run: Run): PaneSummary['source'] {
  if (run.recorded) return 'recorded';
  if (plan) return 'predicted';
  return recordings.preview || run.steps.length > 0 ? 'previewed' : 'no change';
}

function startedSteps(run: Run): Omit<OrderedStep, 'name'>[] {
  return run.steps
    .flatMap((step) => {
      const { id, op, instance, start, end } = step;
      if (op === 'join' || instance === null || start === null) return [];
      return { id, title: stepName(step), op, instance, start, end: end ?? start };
    })
    .sort((a, b) => a.start - b.start);
}

/** The name and key where that tells them apart, else the address. */
function shortNames(model: Model, instances: InstanceId[]): Map<InstanceId, string> {
  const nameOf = (id: InstanceId): string => {
    const { key } = at(model.instances, id);
    return `${blockOf(model, id).name}${key === undefined ? '' : `[${key}]`}`;
  };
  return new Map(
    [...groupBy(instances, nameOf)].flatMap(([name, ids]) =>
      ids.map(
        (id) => [id, ids.length === 1 && blockOf(model, id).name !== 'this' ? name : titleOf(model, id)] as const,
      ),
    ),
  );
}
