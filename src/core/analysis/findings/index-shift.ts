import { at, groupBy, once, unique } from '../../base/collections';
import { KNOWN } from '../../engines/confidence';
import { blockOf, nameOf, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Shift } from '../../model/names';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import { descentOf, hasOwnReason } from '../causes';
import { orderOf } from '../order';
import type { Prediction } from '../predict';
import { dataIn, traitsAt } from '../traits';
import { effectAt, foldCases, momentOf, runningSides, type Effect, type Found } from './finding';

export interface ShiftResult extends Found<'index-shift', Shift> {
  /** The block that shows it best. */
  lead: Shift;
  replaced: InstanceId[];
}

export function findIndexShifts(prediction: Prediction): ShiftResult[] {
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
  const run = prediction.runs.opentofu;
  const followers = once(() => {
    const replaced = run.decisions.flatMap(({ action }, id) =>
      action === 'replace' && !hasOwnReason(run, id) ? id : [],
    );
    return groupBy(replaced, (id) => descentOf(prediction, 'opentofu', id).root);
  });
  const holdsData = ({ items }: Shift): boolean => !!dataIn(model, at(items, 0).from);
  return foldCases('index-shift', model.names().shifts, keyOf, (shifts) => {
    const lead = shifts.find(holdsData) ?? shifts.find(({ argument }) => argument.endsWith('name')) ?? shifts[0];
    const first = at(movesOf(lead), 0).to;
    const touched = [lead, ...shifts].flatMap(movesOf).flatMap(({ from, to }) => [to, from]);
    const instances = unique([...touched, ...touched.flatMap((id) => followers().get(id) ?? [])]);
    const replaced = instances.filter((id) => plannedOf(model, id).action === 'replace');
    const { remove, apply } = at(run.decisions, first);
    return {
      id: `index-shift ${nameOf(model, first)}`,
      severity: replaced.length > 0 || holdsData(lead) ? 'high' : 'medium',
      sides: prediction.sides,
      causedBy: unique(shifts.flatMap(({ dropped }) => dropped)),
      moment: momentOf(prediction, 'opentofu', remove ?? apply),
      instances,
      lead,
      replaced,
      effects: runningSides(prediction).flatMap((side) =>
        shifts.flatMap((shift) => collisionsOn(prediction, side, shift)),
      ),
      ...KNOWN,
    };
  });
}

/** A unique name can be taken at its new index before the old index has given it up. */
function collisionsOn({ model, runs }: Prediction, side: Side, shift: Shift): Effect[] {
  const run = runs[side];
  const { unique: [name] = [], upserts } = traitsAt(model, at(shift.items, 0).from);
  return (name === shift.argument ? movesOf(shift) : []).flatMap(({ from, to }) => {
    const { remove, apply } = at(run.decisions, from);
    const [freed, taken] = [remove ?? apply, at(run.decisions, to).apply];
    const order = freed === null || taken === null ? 'before' : orderOf(run, freed, taken);
    if (order === 'before') return [];
    const chance = order === 'race' ? 'race' : undefined;
    return upserts ? effectAt(side, remove, 'removes', to, chance) : effectAt(side, taken, 'fails', to, chance);
  });
}

export function movesOf({ items }: Shift): Shift['items'] {
  return items.filter(({ from, to }) => from !== to);
}

/** The part of each value that tells it from the others, which is most likely the list's item. */
export function keysOf({ items }: Shift): string[] | null {
  const values = items.flatMap(({ quote }) => quote ?? []);
  if (new Set(values).size < items.length) return null;
  const words = values.map((value) => value.split(/(?<=[/_-])(?=[a-z])/i));
  const differsAt = at(words, 0).findIndex((word, place) =>
    words.some((other) => other[place] !== word || place === other.length - 1),
  );
  return words.map((parts) => parts.slice(differsAt).join(''));
}

const AT_LAST_INDEX = /^(.*)\[("?\d+"?)\]/s;

/** The address of the repeated block or module call, and the instance's index in it. */
export function positionOf(model: Model, { inModule }: Shift, id: InstanceId): { list: string; index: string } {
  const { address, moduleAddress } = at(model.instances, id);
  const [, list = address, index = ''] = AT_LAST_INDEX.exec(inModule ? moduleAddress : address) ?? [];
  return { list, index };
}
