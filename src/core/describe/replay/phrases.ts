import type { Treatment } from '../../analysis/replay/contradictions';
import { formatSeconds } from '../../base/words';
import type { Decision } from '../../engines/decision';
import type { Step } from '../../engines/run';
import { nameOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import { DOING } from '../wording';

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

/** "replaced delete-first", "left alone".  */
export function treated({ action, createFirst }: Treatment): string {
  return action === 'replace' ? `replaced ${createFirst ? 'create' : 'delete'}-first` : TREATMENTS[action];
}

export function lengthInWords(seconds: number): string {
  return seconds < 0.1 ? 'less than 0.1 s' : formatSeconds(seconds);
}
