import { at, unique } from '../../base/collections';
import { dataHeldBy, traitsOf } from '../../catalog/traits';
import { ASSUMED, KNOWN } from '../../engines/confidence';
import { blockAddress, blockOf, nameOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Rename } from '../../model/names';
import type { Side } from '../../model/settings';
import { orderOf, type Order } from '../order';
import type { Prediction } from '../predict';
import { decisionOf, foldCases, momentOf, runningSides, worst, type Found, type Severity } from './finding';

export interface RenameResult extends Found<'same-object-twice', Rename> {
  /** The worst case. */
  lead: Rename;
}

export function findSameObjectsTwice(prediction: Prediction): RenameResult[] {
  const { model } = prediction;
  const shifted = new Set(model.names().shifts.flatMap(({ items }) => items.map(({ from, to }) => `${from} ${to}`)));
  const renames = model.names().renames.filter(({ from, to }) => !shifted.has(`${from} ${to}`));
  const keyOf = ({ from, to }: Rename): string =>
    moduleMove(model, { from, to })?.join(' ') ?? `${blockAddress(model, from)} ${blockAddress(model, to)}`;
  return foldCases('same-object-twice', renames, keyOf, (group) => {
    const severity = worst(group.map((one) => severityOf(model, one)));
    const lead = group.find((one) => severityOf(model, one) === severity) ?? group[0];
    const isSame = lead.unique.length > 0;
    const isRace = isSame && runningSides(prediction).some((side) => orderOn(prediction, side, lead) === 'race');
    return {
      severity,
      sides: prediction.sides,
      instances: unique([lead, ...group]).map(({ to }) => to),
      causedBy: group.map(({ from }) => from),
      moment: momentOf(prediction, 'opentofu', decisionOf(prediction, 'opentofu', lead.to).apply),
      unluckyOrder: isRace ? [`create ${nameOf(model, lead.to)}`, `delete ${nameOf(model, lead.from)}`] : undefined,
      lead,
      ...(isSame && traitsOf(blockOf(model, lead.to).type).unique ? KNOWN : ASSUMED),
    };
  });
}

/** Only the module's address differs, so all that moves with it has one cause. */
function moduleMove(model: Model, { from, to }: Pick<Rename, 'from' | 'to'>): [string, string] | null {
  const [old, fresh] = [at(model.instances, from), at(model.instances, to)];
  const isSameInside = old.address.slice(old.moduleAddress.length) === fresh.address.slice(fresh.moduleAddress.length);
  const callOf = (id: number): string => model.blocks[blockOf(model, id).module ?? -1]?.address ?? '';
  return isSameInside ? [callOf(from), callOf(to)] : null;
}

function severityOf(model: Model, { to, unique }: Rename): Severity {
  const { type } = blockOf(model, to);
  if (dataHeldBy(type) || (unique.length > 0 && traitsOf(type).unique)) return 'high';
  return unique.length > 0 || traitsOf(type).serves ? 'medium' : 'low';
}

/** Of the delete against the create. Null when the old object is only forgotten, and so stays. */
export function orderOn(prediction: Prediction, side: Side, { from, to }: Rename): Order | null {
  const { remove, action } = decisionOf(prediction, side, from);
  const { apply } = decisionOf(prediction, side, to);
  return remove === null || apply === null || action === 'forget'
    ? null
    : orderOf(prediction.runs[side], remove, apply);
}
