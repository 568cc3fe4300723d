import { runningSides } from '../../analysis/findings/finding';
import { movesOf, positionOf, type ShiftResult } from '../../analysis/findings/index-shift';
import { orderOf } from '../../analysis/order';
import type { Prediction } from '../../analysis/predict';
import { at, unique } from '../../base/collections';
import { plural } from '../../base/words';
import { dataHeldBy, traitsOf } from '../../catalog/traits';
import { blockOf, nameOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Shift } from '../../model/names';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import { hclString, movedBlocks, type Move } from '../hcl';
import type { Remedy, Wording } from '../remedies';
import { byCount, describeInstances, examples, quoted, shortName } from '../wording';

export function describeIndexShift(prediction: Prediction, { lead, instances: ids, replaced }: ShiftResult): Wording {
  const { model } = prediction;
  const first = at(movesOf(lead), 0);
  const data = replaced.length > 0 && dataHeldBy(blockOf(model, first.from).type)?.what;
  const isLonger = ids.some((id) => !at(model.instances, id).existed);
  const edit = lead.dropped.length > 0 ? 'An item left' : isLonger ? 'An item joined' : 'The order changed in';
  return {
    title: `The list behind ${shortName(model, first.to)} shifts`,
    message:
      `${edit} the list behind ${positionOf(model, lead, first.to).list}, so ${plural(movesOf(lead).length, 'item')} that you keep ` +
      `${byCount(movesOf(lead), 'moves', 'move')} to another index. ` +
      (replaced.length > 0
        ? `For that alone, ${describeInstances(model, replaced)} ${byCount(replaced, 'is', 'are')} replaced.`
        : 'Existing objects are rewritten in place to stand for other items, so the wrong one may be deleted.') +
      (data ? ` Each object that moves loses ${data}.` : ''),
    evidence: [
      ...examples(
        movesOf(lead),
        (move) =>
          `${quoted(move, `The ${lead.argument}`)} moves from ${nameOf(model, move.from)} to ${nameOf(model, move.to)}.`,
      ),
      ...runningSides(prediction).flatMap((side) => collisionOn(prediction, side, lead)),
    ],
    remedy: shiftRemedy(model, lead, ids),
  };
}

/** A unique name can be taken at its new index before the old index has given it up. */
function collisionOn({ model, runs }: Prediction, side: Side, shift: Shift): string[] {
  const run = runs[side];
  if (traitsOf(blockOf(model, at(shift.items, 0).from).type).unique?.[0] !== shift.argument) return [];
  const clashes = movesOf(shift).flatMap(({ from, to }) => {
    const freed = at(run.decisions, from).remove ?? at(run.decisions, from).apply;
    const taken = at(run.decisions, to).apply;
    return freed === null || taken === null ? [] : [{ from, to, order: orderOf(run, freed, taken) }];
  });
  const clash = clashes.find(({ order }) => order === 'after') ?? clashes.find(({ order }) => order === 'race');
  if (!clash) return [];
  return [
    `On ${run.label}, ${nameOf(model, clash.to)} ${clash.order === 'after' ? 'takes' : 'may take'} its new ${shift.argument} ` +
      `while ${nameOf(model, clash.from)} still has it, and the two collide.`,
  ];
}

/** Moves from one index to the next would be followed as one chain, so the items get keys instead. */
function shiftRemedy(model: Model, shift: Shift, affected: InstanceId[]): Remedy {
  const keys = keysOf(shift);
  const { moduleAddress, block } = at(model.instances, at(shift.items, 0).from);
  const size = at(model.blocks, block).instances.length;
  const sameLength = affected.filter(
    (id) => at(model.instances, id).moduleAddress === moduleAddress && blockOf(model, id).instances.length === size,
  );
  const lists = unique(
    [at(shift.items, 0).from, ...(shift.inModule ? [] : sameLength)].map((id) => positionOf(model, shift, id).list),
  );
  const moves = lists.flatMap((list) =>
    shift.items.map(({ from }, item): Move => [
      `${list}[${positionOf(model, shift, from).index}]`,
      `${list}[${hclString(at(keys, item))}]`,
    ]),
  );
  return {
    text: 'Repeat with for_each over the items themselves, and move each object to its key. Check that the keys below are those of your list.',
    hcl: movedBlocks(moves),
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
