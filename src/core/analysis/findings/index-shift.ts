import { dataHeldBy, traitsOf } from '../../catalog/traits';
import { KNOWN } from '../../engines/confidence';
import type { Side } from '../../engines/run';
import { blockOf, describeInstances } from '../../model/lookup';
import type { InstanceId } from '../../model/model';
import type { Shift } from '../../model/names';
import { at, groupBy, unique } from '../../base/collections';
import { plural } from '../../base/words';
import type { Prediction } from '../analysis';
import { nameOf } from '../../describe/wording';
import type { Finding } from './finding';
import { positionOf, shiftRemedy } from './index-shift-remedy';
import { orderOf } from './order';
import * as parts from './parts';
import { descentOf, hasOwnReason } from './roots';

export function findIndexShifts(prediction: Prediction): Finding[] {
  const { model } = prediction;
  // Blocks whose items move alike, in the same module, are driven by the same list.
  const keyOf = (shift: Shift): string => {
    const moves = movesOf(shift).map(({ from, to }) =>
      [from, to].map((id) => positionOf(model, shift, id).index).join('>'),
    );
    const first = at(shift.items, 0).from;
    const module = shift.inModule ? positionOf(model, shift, first).list : blockOf(model, first).module;
    return `${module} ${moves.join()}`;
  };
  const groups = parts.foldBy(model.names.shifts, keyOf).map(([, shifts]) => shifts);
  const followers = groups.length > 0 ? followersByRoot(prediction) : new Map<InstanceId, InstanceId[]>();
  return groups.map((shifts) => describe(prediction, shifts, followers));
}

function movesOf({ items }: Shift): Shift['items'] {
  return items.filter(({ from, to }) => from !== to);
}

function followersByRoot({ runs }: Prediction): Map<InstanceId, InstanceId[]> {
  const replaced = runs.opentofu.decisions.flatMap(({ action }, id) =>
    action === 'replace' && !hasOwnReason(runs.opentofu, id) ? id : [],
  );
  return groupBy(replaced, (id) => descentOf(runs.opentofu, id).root);
}

function describe(
  prediction: Prediction,
  shifts: parts.Some<Shift>,
  followers: Map<InstanceId, InstanceId[]>,
): Finding {
  const { model } = prediction;
  const dataOf = (shift: Shift): string | undefined => dataHeldBy(blockOf(model, at(shift.items, 0).from).type)?.what;
  const lead = shifts.find(dataOf) ?? shifts.find(({ argument }) => argument.endsWith('name')) ?? shifts[0];
  const first = at(movesOf(lead), 0);
  const touched = [lead, ...shifts].flatMap(movesOf).flatMap(({ from, to }) => [to, from]);
  const ids = unique([...touched, ...touched.flatMap((id) => followers.get(id) ?? [])]);
  const replaced = ids.filter((id) => at(model.instances, id).action === 'replace');
  const data = replaced.length > 0 ? dataOf(lead) : undefined;
  const edit =
    lead.dropped.length > 0
      ? 'An item left'
      : ids.some((id) => !at(model.instances, id).existed)
        ? 'An item joined'
        : 'The order changed in';
  const decision = parts.decisionOf(prediction, 'opentofu', first.to);

  return {
    id: `index-shift ${nameOf(model, first.to)}`,
    kind: 'index-shift',
    severity: replaced.length > 0 || dataOf(lead) ? 'high' : 'medium',
    sides: prediction.sides,
    title: `The list behind ${parts.shortName(model, first.to)} shifts`,
    message:
      `${edit} the list behind ${positionOf(model, lead, first.to).list}, so ${plural(movesOf(lead).length, 'item')} that you keep ` +
      `${parts.byCount(movesOf(lead), 'moves', 'move')} to another index. ` +
      (replaced.length > 0
        ? `For that alone, ${describeInstances(model, replaced)} ${parts.byCount(replaced, 'is', 'are')} replaced.`
        : 'Existing objects are rewritten in place to stand for other items, so the wrong one may be deleted.') +
      (data ? ` Each object that moves loses ${data}.` : ''),
    evidence: [
      ...parts.examples(
        movesOf(lead),
        (move) =>
          `${parts.quoted(move, `The ${lead.argument}`)} moves from ${nameOf(model, move.from)} to ${nameOf(model, move.to)}.`,
      ),
      ...parts.runningSides(prediction).flatMap((side) => collisionOn(prediction, side, lead)),
    ],
    remedy: shiftRemedy(model, lead, ids),
    instances: ids,
    causedBy: unique(shifts.flatMap(({ dropped }) => dropped)),
    moment: parts.momentOf(prediction, 'opentofu', decision.remove ?? decision.apply),
    ...KNOWN,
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
