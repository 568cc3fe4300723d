import type { Fate, Op, Step } from '../engines/run';
import { labelOf } from '../model/lookup';
import type { InstanceId, Model } from '../model/model';
import { at } from '../util/collections';
import { formatSeconds } from '../util/words';

export type Treatment = Pick<Fate, 'action' | 'createFirst'>;

const DOING: Record<Op | 'join', string> = {
  create: 'creating',
  update: 'updating',
  delete: 'deleting',
  read: 'reading',
  forget: 'forgetting',
  join: 'passing',
};

const TREATMENTS: Record<Fate['action'], string> = {
  none: 'left alone',
  create: 'created',
  update: 'updated',
  replace: 'replaced',
  delete: 'deleted',
  read: 'read',
  forget: 'forgotten',
};

export function nameOf(model: Model, instance: InstanceId): string {
  return labelOf(at(model.instances, instance));
}

/** "creating aws_vpc.main". */
export function doing(model: Model, { id, op, instance }: Step): string {
  return `${DOING[op]} ${instance === null ? id : nameOf(model, instance)}`;
}

/** "replaced delete-first", "left alone". Two treatments are the same exactly when their words are. */
export function treated({ action, createFirst }: Treatment): string {
  return action === 'replace' ? `replaced ${createFirst ? 'create' : 'delete'}-first` : TREATMENTS[action];
}

export function lengthInWords(seconds: number): string {
  return seconds < 0.1 ? 'less than 0.1 s' : formatSeconds(seconds);
}
