/** Plays an engine's steps against what the service does at each, and sees what is left. */
import { at, groupBy } from '../base/collections';
import { ASSUMED, combine, KNOWN, OBSERVED, type Confidence } from '../engines/confidence';
import { isRejected, tookEffect, type Run, type StepIndex } from '../engines/run';
import { blockOf, survives } from '../model/lookup';
import type { Model } from '../model/model';
import { stepIdOf, type LoggedOp } from '../model/recordings';
import type { Side } from '../model/settings';
import type { InstanceId } from '../model/stack';
import type { Hazard } from './findings';
import type { Effect } from './findings/finding';
import { playFailures, type Prediction } from './predict';
import type { ReplayResult } from './replay/replay';
import { dataIn, guardOf, hasUnreadGuards, outlivesDelete } from './traits';

/** How one engine's apply ends. */
export interface Consequences {
  from: 'prediction' | 'log';
  /** The log, or else the prediction with the failures that are due. */
  run: Run;
  /** The engine refuses the plan, so no step runs. */
  blocked: 'cycle' | 'errored' | 'prevent-destroy' | null;
  /**
   * Why this may not be all: the log is `cut-off` or ends in an `error` outside any step, a `race` or a guard may go
   * badly, or the engine `rejects` the sources.
   */
  doubt: 'cut-off' | 'error' | 'race' | 'rejects' | null;
  /** The earliest first. */
  failures: (Harm & { step: StepIndex })[];
  dataLost: Harm[];
  /** Configured, and with no object at the end, because: */
  missing: {
    /** A step that succeeded took it away, and the engine does not know. */
    vanished: Harm[];
    /** It was destroyed, and its create failed or never started. */
    destroyed: InstanceId[];
    neverCreated: InstanceId[];
  };
  tainted: InstanceId[];
}

export interface Harm extends Confidence {
  instance: InstanceId;
  /** The finding that accounts for it. */
  hazard?: Hazard;
}

type Due = Effect & { hazard: Hazard };

/** The effects that are sure to happen. A race counts once the reader has it lost. */
function dueOn({ settings: { unluckyOrder }, runs }: Prediction, side: Side, hazards: Hazard[]): Due[] {
  return hazards.flatMap((hazard) => {
    const isUnlucky = unluckyOrder !== null && hazard.unluckyOrder?.join() === unluckyOrder.join();
    const isDue = ({ chance, step }: Effect): boolean =>
      !chance || (isUnlucky && unluckyOrder.includes(at(runs[side].steps, step).id));
    return (hazard.effects ?? []).flatMap((effect) =>
      effect.side === side && isDue(effect) ? { ...effect, hazard } : [],
    );
  });
}

/** The race that a logged step lost: it failed as the finding says, having started before the other step had ended. */
function raceLostBy({ steps }: Run, expected: Run, side: Side, id: string, hazards: Hazard[]): Hazard | undefined {
  return hazards.find(({ unluckyOrder, effects }) => {
    const isForeseen = effects?.some(
      (one) => one.side === side && one.kind === 'fails' && at(expected.steps, one.step).id === id,
    );
    if (!isForeseen || unluckyOrder?.[0] !== id) return false;
    const [early, late] = unluckyOrder.map((wanted) => steps.find((step) => step.id === wanted));
    return (early?.start ?? Infinity) < (late?.end ?? Infinity);
  });
}

export function consequencesOn(
  prediction: Prediction,
  side: Side,
  hazards: Hazard[],
  replay?: ReplayResult,
): Consequences {
  const { model } = prediction;
  const expected = prediction.runs[side];
  const due = dueOn(prediction, side, hazards);
  const failing = new Map(due.flatMap((one) => (one.kind === 'fails' ? [[at(expected.steps, one.step).id, one]] : [])));
  const logged = replay?.log ? replay : undefined;
  const blocked = logged ? null : obstacleOn(prediction, side, due);
  const run =
    logged?.run ?? (failing.size && !blocked ? playFailures(prediction, side, [...failing.keys()]) : expected);
  const steps = blocked ? [] : run.steps;

  const failures = steps
    .flatMap(({ id, op, failed, superseded, instance }, step) => {
      if (!failed || instance === null) return [];
      const hazard =
        failing.get(superseded ? stepIdOf(model, { op: op as LoggedOp, instance }) : id)?.hazard ??
        (logged && raceLostBy(run, expected, side, id, hazards));
      const { basis, guesses } = logged ? OBSERVED : (hazard ?? KNOWN);
      return { step, instance, hazard, basis, guesses };
    })
    .sort((a, b) => (at(steps, a.step).end ?? 0) - (at(steps, b.step).end ?? 0));

  const done = new Set(due.length ? steps.filter(tookEffect).map(({ id }) => id) : []);
  const removed = due.filter(({ kind, step }) => kind === 'removes' && done.has(at(expected.steps, step).id));
  const vanished = Array.from(
    groupBy(removed, ({ instance }) => instance),
    ([instance, [first]]): Harm => {
      const { hazard } = first!;
      return { instance, hazard, basis: hazard.basis, guesses: hazard.guesses };
    },
  );
  const tainted = logged?.leftovers.flatMap(({ state, instance }) => (state === 'tainted' ? instance : [])) ?? [];
  const uncreated = logged?.status === 'succeeded' || blocked ? [] : uncreatedIn(model, run);
  const deleted = steps.flatMap((step) =>
    step.op === 'delete' && tookEffect(step) && !step.superseded ? (step.instance ?? []) : [],
  );
  const destroyed = deleted.map((instance): Harm => {
    const { basis, guesses } = at(run.decisions, instance);
    return { instance, basis, guesses };
  });
  return {
    from: logged ? 'log' : 'prediction',
    run,
    blocked,
    doubt: logged ? doubtOnLog(logged, failures.length) : doubtOn(expected, side, hazards),
    failures,
    dataLost: lossesAmong(
      model,
      destroyed.filter(({ instance }) => destroysData(model, instance)),
      vanished,
    ),
    missing: {
      vanished,
      destroyed: uncreated.filter((id) => at(run.decisions, id).remove !== null),
      neverCreated: uncreated.filter((id) => at(run.decisions, id).remove === null),
    },
    tainted,
  };
}

function doubtOnLog({ status }: ReplayResult, failures: number): Consequences['doubt'] {
  return status === 'cut-off' ? status : status === 'failed' && failures === 0 ? 'error' : null;
}

function doubtOn(run: Run, side: Side, hazards: Hazard[]): Consequences['doubt'] {
  if (isRejected(run)) return 'rejects';
  return hazards.some(({ effects }) => effects?.some((effect) => effect.side === side && effect.chance))
    ? 'race'
    : null;
}

function obstacleOn({ runs }: Prediction, side: Side, due: Due[]): Consequences['blocked'] {
  if (runs[side].cycle) return 'cycle';
  if (runs[side].caveats.some(({ kind }) => kind === 'errored')) return 'errored';
  return due.some(({ kind }) => kind === 'blocks') ? 'prevent-destroy' : null;
}

/** Those whose create did not succeed, and that have no old object either. */
function uncreatedIn(model: Model, { steps, decisions }: Run): InstanceId[] {
  return steps.flatMap((step) => {
    const { op, instance } = step;
    if (op !== 'create' || instance === null || tookEffect(step) || step.superseded || !survives(model, instance))
      return [];
    const { remove } = at(decisions, instance);
    const isGone = remove === null || (tookEffect(steps[remove]) && !outlivesDelete(model, instance));
    return isGone ? instance : [];
  });
}

/** Whether a delete that succeeds takes data along. One that is refused unless the object is empty takes none. */
export function destroysData(model: Model, id: InstanceId): boolean {
  const isSpared = outlivesDelete(model, id) || guardOf(model, id, 'refuses-unless-empty');
  return blockOf(model, id).kind === 'resource' && !isSpared && dataIn(model, id) !== null;
}

/** How sure it is that the object's end loses data. */
export function confidenceInData(model: Model, id: InstanceId): Confidence {
  return dataIn(model, id)?.listed && !hasUnreadGuards(model, id) ? KNOWN : ASSUMED;
}

function lossesAmong(model: Model, destroyed: Harm[], vanished: Harm[]): Harm[] {
  const all = new Map(
    [...vanished.filter(({ instance }) => dataIn(model, instance)), ...destroyed].map((harm) => [harm.instance, harm]),
  );
  return [...all.values()]
    .sort((a, b) => a.instance - b.instance)
    .map((harm) => ({ ...harm, ...combine(harm, confidenceInData(model, harm.instance)) }));
}

export function missingIn({ missing }: Consequences): InstanceId[] {
  return [...missing.vanished.map(({ instance }) => instance), ...missing.destroyed, ...missing.neverCreated];
}
