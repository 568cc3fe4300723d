import { at, groupBy, once, unique } from '../../base/collections';
import { dataHeldBy } from '../../catalog/traits';
import { KNOWN } from '../../engines/confidence';
import { blockOf, nameOf, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Shift } from '../../model/names';
import type { InstanceId } from '../../model/stack';
import { descentOf, hasOwnReason } from '../causes';
import type { Prediction } from '../predict';
import { foldCases, momentOf, type Found } from './finding';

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
  const holdsData = ({ items }: Shift): boolean => !!dataHeldBy(blockOf(model, at(items, 0).from).type);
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
      ...KNOWN,
    };
  });
}

export function movesOf({ items }: Shift): Shift['items'] {
  return items.filter(({ from, to }) => from !== to);
}

const AT_LAST_INDEX = /^(.*)\[("?\d+"?)\]/s;

/** The address of the repeated block or module call, and the instance's index in it. */
export function positionOf(model: Model, { inModule }: Shift, id: InstanceId): { list: string; index: string } {
  const { address, moduleAddress } = at(model.instances, id);
  const [, list = address, index = ''] = AT_LAST_INDEX.exec(inModule ? moduleAddress : address) ?? [];
  return { list, index };
}
