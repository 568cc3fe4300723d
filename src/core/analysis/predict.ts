/** Plans, decides and schedules. Each stage is redone only if its inputs, or an answer that it asked for, have changed. */

import { answerTo, Assumptions, type Questions } from '../engines/assumptions';
import { UNTOUCHED, type Decisions } from '../engines/decision';
import { createTimer } from '../engines/durations';
import { decideOpenTofu } from '../engines/opentofu/decide';
import { planFromSources } from '../engines/opentofu/from-sources';
import { scheduleOpenTofu } from '../engines/opentofu/schedule';
import { withFailures, type Playing, type Timetable } from '../engines/play';
import { caveatsOf } from '../engines/pulumi/caveats';
import { decidePulumi } from '../engines/pulumi/decide';
import { profileOf } from '../engines/pulumi/profiles';
import { PULUMI_RULES, schedulePulumi } from '../engines/pulumi/schedule';
import type { Caveat, EngineKey, Run, ScheduledDecision } from '../engines/run';
import type { Model } from '../model/model';
import {
  DEFAULT_SETTINGS,
  editsOf,
  SIDES,
  type ConfigEdit,
  type PulumiProfileKey,
  type Settings,
  type Side,
} from '../model/settings';
import { applied } from './edits/applied';
import { planEdits } from './edits/plan-edits';
import { sketchRun } from './replay/sketch';
import { createStage, type Stage } from './stage';

/** Both engines' runs of one change. */
export interface Prediction {
  /** With the experiments planned. Instance ids are those of the original. */
  model: Model;
  settings: Settings;
  /** The sides that have anything to show: both, unless there is no plan. */
  sides: Side[];
  runs: Record<Side, Run>;
  /** The guesses that the engines made. */
  asked: Questions;
}

type Guessing<Result> = Result & { asked: Questions };

const applying = createStage<Model>();
const planning = createStage<Guessing<{ model: Model }>>();
const deciding = createStage<Guessing<{ decisions: Decisions }>>();
const scheduling = createStage<Timetable>();
const openTofuRuns = createStage<Run>();
const pulumiRuns = createStage<Guessing<{ run: Run }>>();

/** pulumi-hcl cannot run a program that is written with an SDK. */
export function engineFor({ plan }: Model, { engine }: Settings): PulumiProfileKey {
  return plan?.program === 'sdk' ? 'pulumi-native' : engine;
}

/** The engines whose harm is the reader's. For one who brings Pulumi's files, OpenTofu is only a comparison. */
export function ownSides({ model, sides }: Prediction): Side[] {
  return model.plan?.program && sides.length > 1 ? ['pulumi'] : sides;
}

export function ownFirst(prediction: Prediction): Side[] {
  return [...new Set([...ownSides(prediction), ...prediction.sides])];
}

export function predict(given: Model, chosen: Settings): Prediction {
  if (!given.plan) return unpredicted(given, chosen);
  const settings = { ...chosen, engine: engineFor(given, chosen) };
  const { guesses, engine, replace, afterApply, parallelism, durations, fail, unluckyOrder } = settings;
  const guessing = <Result>(
    stage: Stage<Guessing<Result>>,
    earlier: Questions | undefined,
    inputs: unknown[],
    compute: (assumptions: Assumptions) => Result,
  ): Guessing<Result> => {
    const run = (assumptions: Assumptions): Guessing<Result> => ({ ...compute(assumptions), asked: assumptions.asked });
    const holds = ({ asked }: Guessing<Result>): boolean =>
      [...asked].every(([id, one]) => one.answer === answerTo(id, one, guesses));
    return stage(given, [earlier, ...inputs], () => run(new Assumptions(guesses, earlier)), holds);
  };

  const inputs = [JSON.stringify([editsOf(settings), replace]), afterApply && appliedStack(given, settings)];
  const planned = guessing(planning, undefined, inputs, (assumptions) => ({
    model: planExperiments(given, settings, assumptions),
  }));
  const { model } = planned;
  const { decisions, asked } = guessing(deciding, planned.asked, [], (assumptions) => ({
    decisions: decideOpenTofu(model, assumptions),
  }));

  const playing = playingOf(model, settings, 'opentofu');
  const timing = JSON.stringify([parallelism, durations, fail, unluckyOrder]);
  // Most flips change why OpenTofu acts, and not what it does.
  const actions = Array.from(decisions, ([id, one]) => `${id}${one.action}${one.createFirst}`).join();
  const timetable = scheduling(given, [model, actions, timing], () => scheduleOpenTofu(model, decisions, playing));
  const runOf = (key: EngineKey, label: string, caveats: Caveat[], scheduled: Scheduled): Run => ({
    engine: key,
    label,
    caveats,
    recorded: false,
    ...withSteps(model, scheduled, altersPlan(settings)),
  });
  const { tool, errored, program } = given.plan;
  const stopped: Caveat[] = errored ? [{ kind: 'errored', instances: [] }] : [];
  const opentofu = openTofuRuns(given, [decisions, timetable], () =>
    runOf('opentofu', program === 'sdk' ? `${tool} (as plain HCL)` : tool, program ? [] : stopped, {
      decisions,
      timetable,
    }),
  );
  const pulumi = guessing(pulumiRuns, asked, [engine, timing], (assumptions) => {
    const profile = profileOf(engine);

    const scheduled = schedulePulumi(
      { model, profile, assumptions, witnessed: decisions },
      playingOf(model, settings, 'pulumi'),
    );
    const caveats = [...(program ? stopped : []), ...caveatsOf(model, profile, scheduled.decisions)];
    return { run: runOf(engine, program ? 'Pulumi' : profile.label, caveats, scheduled) };
  });
  return { model, settings, sides: [...SIDES], runs: { opentofu, pulumi: pulumi.run }, asked: pulumi.asked };
}

const isChange = ({ kind }: ConfigEdit): boolean => kind === 'change';

/** The stack once the plan is applied, with the edits that are to be in place by then. */
export function appliedStack(given: Model, settings: Settings): Model {
  const edits = editsOf(settings).filter((edit) => !isChange(edit));
  return applying(given, [JSON.stringify([edits, edits.length > 0 && settings.guesses])], () =>
    applied(given, edits.length ? planEdits(given, edits, [], new Assumptions(settings.guesses)) : given),
  );
}

export function planExperiments(given: Model, settings: Settings, assumptions: Assumptions): Model {
  const { afterApply, replace } = settings;
  const planned = given.plan?.fromSources && !afterApply ? planFromSources(given, assumptions) : given;
  const stack = afterApply ? appliedStack(given, settings) : planned;
  const edits = afterApply ? settings.edits.filter(isChange) : editsOf(settings);
  return edits.length + replace.length > 0 ? planEdits(stack, edits, replace, assumptions) : stack;
}

/** Each engine's actions for a planned change, with nothing scheduled. */
export function decide(model: Model, engine: PulumiProfileKey, assumptions: Assumptions): Record<Side, Decisions> {
  const opentofu = decideOpenTofu(model, assumptions);
  return { opentofu, pulumi: decidePulumi({ model, profile: profileOf(engine), assumptions, witnessed: opentofu }) };
}

export function altersPlan(settings: Settings): boolean {
  return settings.afterApply || editsOf(settings).length + settings.replace.length > 0;
}

function playingOf(model: Model, { parallelism, fail, unluckyOrder, durations }: Settings, side: Side): Playing {
  // Pulumi's own limit is four times the processors, which its files do not give.
  const isUnlimited = side === 'pulumi' && model.plan?.program && parallelism === DEFAULT_SETTINGS.parallelism;
  return {
    parallelism: isUnlimited ? Infinity : parallelism,
    fail,
    unluckyOrder,
    timeOf: createTimer(model, durations),
  };
}

/** One engine's run again, with these steps failing. */
export function playFailures({ model, settings, runs }: Prediction, side: Side, failing: string[]): Run {
  return withFailures(runs[side], failing, playingOf(model, settings, side), side === 'pulumi' ? PULUMI_RULES : {});
}

interface Scheduled {
  decisions: Decisions;
  timetable: Timetable;
}

const UNSCHEDULED: ScheduledDecision = { ...UNTOUCHED, apply: null, remove: null };

function withSteps(
  { instances }: Model,
  { decisions, timetable }: Scheduled,
  isExperiment: boolean,
): Pick<Run, 'steps' | 'cycle' | 'duration' | 'decisions'> {
  const { steps, cycle, duration, applyOf, removalOf } = timetable;
  const scheduled = instances.map((_, id): ScheduledDecision => {
    const decision = decisions.get(id) ?? UNTOUCHED;
    if (decision === UNTOUCHED && applyOf(id) === null) return UNSCHEDULED;
    const { action, createFirst, reasons, guesses, basis } = decision;
    // A state proves what the real plan did, and only suggests what another would.
    const proven = isExperiment && basis === 'observed' ? 'assumed' : basis;
    return { action, createFirst, reasons, basis: proven, guesses, apply: applyOf(id), remove: removalOf(id) };
  });
  return { steps, cycle, duration, decisions: scheduled };
}

function unpredicted(model: Model, settings: Settings): Prediction {
  const runs = {
    opentofu: sketchRun(model, 'opentofu', 'OpenTofu', []),
    pulumi: { ...sketchRun(model, 'pulumi', 'Pulumi', []), engine: settings.engine },
  };
  return { model, settings, sides: [], runs, asked: new Map() };
}
