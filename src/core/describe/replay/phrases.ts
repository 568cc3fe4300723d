import type { Treatment } from '../../analysis/replay/contradictions';
import { formatSeconds } from '../../base/words';
import type { Decision } from '../../engines/decision';
import type { Step } from '../../engines/run';
import { titleOf } from '../../model/lookup';
import type { Model } from '../../model/model';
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

export function lengthInWords(seconds: number): string {
  return seconds < 0.1 ? 'less than 0.1 s' : formatSeconds(seconds);
}
