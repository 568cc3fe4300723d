import { blockOf } from '../../model/lookup';
import type { InstanceId, Model } from '../../model/model';
import type { Shift } from '../../model/names';
import { at, unique } from '../../base/collections';
import type { Remedy } from '../analysis';
import { hclString, movedBlock } from '../../describe/hcl';

const AT_LAST_INDEX = /^(.*)\[("?\d+"?)\]/s;
const MOST_MOVED_BLOCKS = 60;

/** The address of the repeated block or module call, and the instance's index in it. */
export function positionOf(model: Model, { inModule }: Shift, id: InstanceId): { list: string; index: string } {
  const { address, moduleAddress } = at(model.instances, id);
  const [, list = address, index = ''] = AT_LAST_INDEX.exec(inModule ? moduleAddress : address) ?? [];
  return { list, index };
}

/** Moves from one index to the next would be followed as one chain, so the items get keys instead. */
export function shiftRemedy(model: Model, shift: Shift, affected: InstanceId[]): Remedy {
  const keys = keysOf(shift);
  const { moduleAddress, block } = at(model.instances, at(shift.items, 0).from);
  const size = at(model.blocks, block).instances.length;
  const sameLength = affected.filter(
    (id) => at(model.instances, id).moduleAddress === moduleAddress && blockOf(model, id).instances.length === size,
  );
  const lists = unique(
    [at(shift.items, 0).from, ...(shift.inModule ? [] : sameLength)].map((id) => positionOf(model, shift, id).list),
  );
  const blocks = lists.flatMap((list) =>
    shift.items.map(({ from }, item) =>
      movedBlock(`${list}[${positionOf(model, shift, from).index}]`, `${list}[${hclString(at(keys, item))}]`),
    ),
  );
  const rest = blocks.length - MOST_MOVED_BLOCKS;
  return {
    text: 'Repeat with for_each over the items themselves, and move each object to its key. Check that the keys below are those of your list.',
    hcl: [...blocks.slice(0, MOST_MOVED_BLOCKS), ...(rest > 0 ? [`# and ${rest} more like these`] : [])].join('\n\n'),
  };
}

/** The part of each value that tells it from the others, which is most likely the list's item. */
function keysOf({ items }: Shift): string[] {
  const values = items.flatMap(({ quote }) => quote ?? []);
  if (new Set(values).size < items.length) return items.map((_, item) => `item-${item + 1}`);
  const words = values.map((value) => value.split(/(?<=[/_-])(?=[a-z])/i));
  const first = at(words, 0);
  const differsAt = first.findIndex((word, place) =>
    words.some((other) => other[place] !== word || place === other.length - 1),
  );
  return words.map((parts) => parts.slice(differsAt).join(''));
}
