import { movesOf, positionOf, type ShiftResult } from '../../analysis/findings/index-shift';
import type { Prediction } from '../../analysis/predict';
import { at } from '../../base/collections';
import { plural } from '../../base/words';
import { titleOf } from '../../model/lookup';
import { describeInstances, examples, quoted, shortName, type Wording } from '../wording';

export function describeIndexShift({ model }: Prediction, { lead, instances: ids, replaced }: ShiftResult): Wording {
  const moves = movesOf(lead);
  const first = at(moves, 0);
  const isLonger = ids.some((id) => !at(model.instances, id).existed);
  const edit = lead.dropped.length > 0 ? 'An item left' : isLonger ? 'An item joined' : 'The order changed in';
  return {
    title: `The count indexes of ${shortName(model, first.to)} shift`,
    message:
      `${edit} the list behind ${positionOf(model, lead, first.to).list}, so ${plural(moves.length, 'item moves', 'items move')} to another index. ` +
      (replaced.length > 0
        ? `That alone replaces ${describeInstances(model, replaced)}.`
        : 'Objects are rewritten to stand for other items, so the wrong one may be destroyed.'),
    evidence: examples(
      moves,
      (move) =>
        `${quoted(move, `The ${lead.argument}`)} moves from ${titleOf(model, move.from)} to ${titleOf(model, move.to)}.`,
    ),
    advice: 'Use for_each in place of count, with a moved block from each index to its key.',
  };
}
