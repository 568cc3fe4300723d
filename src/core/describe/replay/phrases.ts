import type { Treatment } from '../../analysis/replay/contradictions';
import { perObject } from '../../base/collections';
import { formatSeconds } from '../../base/words';
import type { Decision } from '../../engines/decision';
import type { Run, Step } from '../../engines/run';
import { titleOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { InstanceId } from '../../model/stack';
import { DOING } from '../wording';

const TREATMENTS: Record<Decision['action'], string> = {
  none: 'left alone',
  create: 'created',
  update: 'updated',
  replace: 'replaced',
  delete: 'destroyed',
  read: 'read',
  forget: 'removed from state',
  invoke: 'run',
};

/** "creating aws_vpc.main". */
export function doing(model: Model, { id, op, instance }: Step): string {
  return `${op === 'join' ? 'passing' : DOING[op].toLowerCase()} ${instance === null ? id : titleOf(model, instance)}`;
}

/** "destroyed, then created", "left alone".  */
export function treated({ action, createFirst }: Treatment): string {
  if (action !== 'replace') return TREATMENTS[action];
  return createFirst ? 'replaced (create, then destroy)' : 'replaced (destroy, then create)';
}

/** A length of time, no finer than the step's log tells it. */
export function lengthInWords(seconds: number, { wholeSeconds }: Pick<Step, 'wholeSeconds'>): string {
  const finest = wholeSeconds ? 1 : 0.1;
  return seconds < finest ? `less than ${finest} s` : formatSeconds(wholeSeconds ? Math.round(seconds) : seconds);
}

/** Seconds from the start. Events are spread over their second only to show their order. */
export function timeInWords(seconds: number, { wholeSeconds }: Pick<Step, 'wholeSeconds'>): string {
  return formatSeconds(wholeSeconds ? Math.floor(seconds) : seconds);
}

export function loggedLength({ steps }: Run, seconds: number): string {
  return lengthInWords(seconds, steps.find(({ wholeSeconds }) => wholeSeconds) ?? {});
}

const taintedUntilRetried = perObject(
  ({ steps }: Run) =>
    new Set(steps.flatMap((step) => (step.superseded && step.op === 'create' && step.tookEffect ? step.instance : []))),
);

/** Between two attempts, the object of a failed create may have stood in. */
export function absentInWords(run: Run, ids: InstanceId[]): string {
  return ids.some((id) => taintedUntilRetried(run).has(id)) ? 'absent or tainted' : 'absent';
}
