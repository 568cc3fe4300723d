import { dataHeldBy, traitsOf } from '../../catalog/traits';
import { ASSUMED, KNOWN } from '../../engines/confidence';
import type { Side } from '../../engines/run';
import { blockOf, describeInstances } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Twin } from '../../model/names';
import { at } from '../../base/collections';
import { listInWords } from '../../base/words';
import type { Prediction, Remedy } from '../analysis';
import { nameOf } from '../../describe/wording';
import type { Finding, Severity } from './finding';
import { movedBlock } from '../../describe/hcl';
import { orderOf, type Order } from './order';
import * as parts from './parts';

const MOST_MOVED_BLOCKS = 60;

export function findSameObjectsTwice(prediction: Prediction): Finding[] {
  const { model } = prediction;
  const shifted = new Set(model.names.shifts.flatMap(({ items }) => items.map(({ from, to }) => `${from} ${to}`)));
  const twins = model.names.twins.filter(({ from, to }) => !shifted.has(`${from} ${to}`));
  const keyOf = ({ from, to }: Twin): string =>
    moduleMove(model, { from, to })?.join(' ') ?? `${parts.blockAddress(model, from)} ${parts.blockAddress(model, to)}`;
  return parts.foldBy(twins, keyOf).map(([key, group]) => describe(prediction, key, group));
}

/** Only the module's address differs, so all that moves with it has one cause. */
function moduleMove(model: Model, { from, to }: Pick<Twin, 'from' | 'to'>): [string, string] | null {
  const [old, fresh] = [at(model.instances, from), at(model.instances, to)];
  const isSameInside = old.address.slice(old.moduleAddress.length) === fresh.address.slice(fresh.moduleAddress.length);
  const callOf = (id: number): string => model.blocks[blockOf(model, id).module ?? -1]?.address ?? '';
  return isSameInside ? [callOf(from), callOf(to)] : null;
}

function severityOf(model: Model, { to, unique }: Twin): Severity {
  const { type } = blockOf(model, to);
  if (dataHeldBy(type) || (unique.length > 0 && traitsOf(type).unique)) return 'high';
  return unique.length > 0 || traitsOf(type).serves ? 'medium' : 'low';
}

/** Of the delete against the create. Null when the old object is only forgotten, and so stays. */
function orderOn(prediction: Prediction, side: Side, { from, to }: Twin): Order | null {
  const { remove, action } = parts.decisionOf(prediction, side, from);
  const { apply } = parts.decisionOf(prediction, side, to);
  return remove === null || apply === null || action === 'forget'
    ? null
    : orderOf(prediction.runs[side], remove, apply);
}

function describe(prediction: Prediction, key: string, twins: parts.Some<Twin>): Finding {
  const { model } = prediction;
  const severity = parts.worst(twins.map((twin) => severityOf(model, twin)));
  const lead = twins.find((twin) => severityOf(model, twin) === severity) ?? twins[0];
  const { type } = blockOf(model, lead.to);
  const [old, fresh] = [nameOf(model, lead.from), nameOf(model, lead.to)];
  const isSame = lead.unique.length > 0;
  const data = dataHeldBy(type);
  const sides = parts.runningSides(prediction);
  const others = twins.filter((twin) => twin !== lead).map(({ to }) => to);

  const finding: Finding = {
    id: `same-object-twice ${key}`,
    kind: 'same-object-twice',
    severity,
    sides: prediction.sides,
    title: `${parts.shortName(model, lead.to)} ${isSame ? 'is deleted and created as two resources' : 'looks renamed without a moved block'}`,
    message: [
      isSame
        ? `${old} and ${fresh} have the same ${listInWords(lead.unique)}, so they are one real object, which this plan removes at one address and creates at the other.`
        : `${old} is deleted and ${fresh} is created with the same known settings. If that is a change of address, the object is destroyed for nothing.`,
      ...(data ? [`It loses ${data.what}.`] : []),
      ...(others.length > 0 ? [`The same goes for ${describeInstances(model, others)}.`] : []),
    ].join(' '),
    evidence: [
      ...(isSame
        ? sides.map((side) => `${prediction.runs[side].label} ${outcome(type, orderOn(prediction, side, lead))}`)
        : []),
      ...parts.examples(
        twins,
        (twin) =>
          `${nameOf(model, twin.from)} matches ${nameOf(model, twin.to)}${twin.quote ? `: both are ${parts.quoted(twin, '')}` : ''}.`,
      ),
    ],
    remedy: remedyFor(model, twins),
    instances: [lead.to, ...others],
    causedBy: twins.map(({ from }) => from),
    moment: parts.momentOf(prediction, 'opentofu', parts.decisionOf(prediction, 'opentofu', lead.to).apply),
    ...(isSame && traitsOf(type).unique ? KNOWN : ASSUMED),
  };
  const racing = sides.find((side) => isSame && orderOn(prediction, side, lead) === 'race');
  if (racing) finding.unluckyOrder = [`create ${fresh}`, `delete ${old}`];
  return finding;
}

function outcome(type: string, order: Order | null): string {
  const { upserts, nameLingers } = traitsOf(type);
  if (order === null)
    return `leaves the old object in place, so the create ${upserts ? 'takes it over' : 'collides with it'}.`;
  const lingers = nameLingers ? ` The name stays taken ${nameLingers}.` : '';
  if (order === 'before') return `deletes first, so the object is gone for a while and comes back new.${lingers}`;
  const harm = upserts
    ? 'the create takes over the old object, and the delete then removes it for good'
    : 'the create collides with the old object';
  return order === 'after'
    ? `creates first: ${harm}.`
    : `runs the two in any order. If the delete is late, ${harm}.${lingers}`;
}

function remedyFor(model: Model, twins: Twin[]): Remedy {
  const blocks = twins
    .slice(0, MOST_MOVED_BLOCKS)
    .map(({ from, to }) => movedBlock(nameOf(model, from), nameOf(model, to)));
  const rest = twins.length - blocks.length;
  return {
    text: 'Say that it moved, and neither engine touches the object.',
    hcl: [...blocks, ...(rest > 0 ? [`# and ${rest} more like these`] : [])].join('\n\n'),
  };
}
