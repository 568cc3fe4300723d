import type { Model } from '../../model/model';
import type { Hold } from '../../model/names';
import { overlaps } from '../../base/paths';
import { at } from '../../base/collections';

/** Whether the plan changes, or may change, the argument in which one object holds another. */
export function changesArgument(model: Model, { holder, argument }: Pick<Hold, 'holder' | 'argument'>): boolean {
  return at(model.instances, holder).arguments.some(
    ({ path, planned }) => planned !== 'same' && overlaps(path, argument),
  );
}
