/** What the next plan holds after a run, if nobody edits the configuration. */
import { at } from '../base/collections';
import { ASSUMED, KNOWN, type Confidence } from '../engines/confidence';
import { hasSource, type Decision, type Reason } from '../engines/decision';
import { stepsOf, tookEffect, type Run } from '../engines/run';
import { plannedOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { InstanceId } from '../model/stack';
import type { Consequences } from './consequences';

export interface NextChange extends Confidence {
  instance: InstanceId;
  action: 'create' | 'update' | 'replace' | 'delete';
  /**
   * `pending` is what the run did not finish, and `deposed` an old object beside its replacement.
   * `unsettled` was planned on a value that is known by now, and stays only if that value changed.
   */
  why: 'pending' | 'destroyed' | 'vanished' | 'tainted' | 'deposed' | 'unsettled';
}

export interface NextPlan {
  changes: NextChange[];
  /** Their `replace_triggered_by` fired in this run and will not again, so they are never replaced. */
  lostTriggers: InstanceId[];
}

function isApplied(run: Run, id: InstanceId): boolean {
  const { apply } = at(run.decisions, id);
  return apply === null || tookEffect(run.steps[apply]);
}

/** Whether a reason for a change still holds once the steps that completed are in the state. */
function persistenceOf(model: Model, run: Run, id: InstanceId, reason: Reason): 'holds' | 'may-hold' | 'lapses' {
  if (!hasSource(reason) || !isApplied(run, reason.source)) return 'holds';
  // Pulumi saves a trigger's value, so it sees the change whenever it gets there.
  if (reason.kind === 'trigger') return run.engine === 'opentofu' ? 'lapses' : 'holds';
  if (reason.kind !== 'reads' || reason.how === 'changed') return 'holds';
  const observed =
    plannedOf(model, id).arguments.get(reason.argument)?.observed ??
    plannedOf(model, reason.source).attributes.get(reason.attribute ?? '')?.observed;
  return observed === 'same' ? 'lapses' : observed === 'differs' ? 'holds' : 'may-hold';
}

function unstarted(model: Model, run: Run, id: InstanceId, { action, reasons }: Decision): NextChange | null {
  const change = (next: 'update' | 'replace', deciding: readonly Reason[]): NextChange | null => {
    const persistences = deciding.map((reason) => persistenceOf(model, run, id, reason));
    if (persistences.includes('holds')) return { instance: id, action: next, why: 'pending', ...KNOWN };
    return persistences.includes('may-hold') ? { instance: id, action: next, why: 'unsettled', ...ASSUMED } : null;
  };
  if (reasons.length === 0)
    return { instance: id, action: action === 'replace' ? action : 'update', why: 'pending', ...KNOWN };
  const forcing = action === 'replace' ? reasons.filter((reason) => !('forces' in reason) || reason.forces) : [];
  return (
    change('replace', forcing) ??
    change(
      'update',
      reasons.filter((reason) => !forcing.includes(reason)),
    )
  );
}

export function nextPlanAfter(model: Model, { run, blocked, missing, tainted }: Consequences): NextPlan {
  const next: NextPlan = { changes: [], lostTriggers: [] };
  if (blocked) return next;
  const vanished = new Map(missing.vanished.map((harm) => [harm.instance, harm]));
  const [isTainted, isDestroyed] = [new Set(tainted), new Set(missing.destroyed)];
  for (const [instance, decision] of run.decisions.entries()) {
    const { apply, remove } = stepsOf(run, instance);
    // A step that was under way when its log stops may have ended since.
    const sure = apply?.unfinished || remove?.unfinished ? ASSUMED : KNOWN;
    const add = (action: NextChange['action'], why: NextChange['why'], { basis, guesses } = sure): void =>
      void next.changes.push({ instance, action, why, basis, guesses });
    const isOldLeft = remove?.op === 'delete' && !tookEffect(remove);
    const isPending = (apply?.op === 'create' || apply?.op === 'update') && !tookEffect(apply);

    if (vanished.has(instance)) add('create', 'vanished', vanished.get(instance));
    else if (isTainted.has(instance)) add('replace', 'tainted');
    else if (isDestroyed.has(instance)) add('create', 'destroyed');
    else if (isPending && apply.op === 'create' && !isOldLeft) add('create', 'pending');
    else if (isPending) {
      const change = unstarted(model, run, instance, decision);
      if (change) next.changes.push(change);
      const isTriggered = decision.reasons.some(({ kind }) => kind === 'trigger');
      if (isTriggered && change?.action !== 'replace') next.lostTriggers.push(instance);
    }
    if (isOldLeft && !isPending) add('delete', apply ? 'deposed' : 'pending');
  }
  return next;
}
