import { DOING, nameOf } from '../wording';
import type { Decision, Step } from '../../engines/run';
import type { Model } from '../../model/model';
import { formatSeconds } from '../../base/words';

export type Treatment = Pick<Decision, 'action' | 'createFirst'>;

const TREATMENTS: Record<Decision['action'], string> = {
  none: 'left alone',
  create: 'created',
  update: 'updated',
  replace: 'replaced',
  delete: 'deleted',
  read: 'read',
  forget: 'forgotten',
};

/** "creating aws_vpc.main". */
export function doing(model: Model, { id, op, instance }: Step): string {
  return `${op === 'join' ? 'passing' : DOING[op].toLowerCase()} ${instance === null ? id : nameOf(model, instance)}`;
}

/** "replaced delete-first", "left alone". Two treatments are the same exactly when their words are. */
export function treated({ action, createFirst }: Treatment): string {
  return action === 'replace' ? `replaced ${createFirst ? 'create' : 'delete'}-first` : TREATMENTS[action];
}

export function lengthInWords(seconds: number): string {
  return seconds < 0.1 ? 'less than 0.1 s' : formatSeconds(seconds);
}
