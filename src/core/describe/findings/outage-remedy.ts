import { descentOf } from '../../analysis/causes';
import { decisionOf } from '../../analysis/findings/finding';
import { keptNameOf } from '../../analysis/findings/kept-name';
import type { Prediction } from '../../analysis/predict';
import { at, groupBy, own, perObject, unique } from '../../base/collections';
import { topOf } from '../../base/paths';
import { blockAddress, nameOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import { assignment, attributeOf, blockWith, createFirstOn, lifecycle, referenceTo } from '../hcl';
import type { Remedy } from '../remedies';
import { byCount, someOf } from '../wording';

export interface Outage {
  ids: InstanceId[];
  /** Those that only an unknown value replaces. */
  needless: InstanceId[];
  side: Side;
  holdsData: boolean;
}

const shiftedIn = perObject(
  (model: Model) =>
    new Set(
      model.names().shifts.flatMap(({ items }) => items.flatMap(({ from, to }) => (from === to ? [] : [from, to]))),
    ),
);

/** Avoiding the replacement comes first, then keeping the data, then closing the gap. */
export function outageRemedy(prediction: Prediction, outage: Outage): Remedy {
  const shifted = shiftedIn(prediction.model);
  if (outage.ids.every((id) => shifted.has(id))) {
    return {
      text: 'A list has shifted. With the moved blocks of the index-shift finding, nothing that you keep is replaced.',
    };
  }
  const avoidable = outage.side === 'pulumi' ? outage.ids : outage.needless;
  for (const id of avoidable) {
    const remedy = avoid(prediction, outage.side, id);
    if (remedy) return remedy;
  }
  if (!outage.holdsData) return closeGap(prediction, outage);
  return {
    text: 'Create-first would not save the data, because the new object starts empty. Back it up or migrate it first, and guard it against the next replacement.',
    hcl: blockWith(prediction.model, at(outage.ids, 0), lifecycle('prevent_destroy = true')),
  };
}

function avoid(prediction: Prediction, side: Side, id: InstanceId): Remedy | null {
  const { model } = prediction;
  const reason = decisionOf(prediction, side, id).reasons[0];
  if (reason?.kind !== 'reads' && reason?.kind !== 'condemned') return null;
  const { argument, source, attribute } = reason;
  const isSpared = (one: InstanceId): boolean =>
    decisionOf(prediction, side === 'pulumi' ? 'opentofu' : 'pulumi', one).action !== 'replace';
  // Start where the needless replacements do, not at one that merely follows them.
  if (!isSpared(id) || (decisionOf(prediction, side, source).action === 'replace' && isSpared(source))) return null;

  const steady =
    attribute === null ? undefined : own(at(model.instances, source).attributes, attribute)?.shape?.sharedWith[0];
  const reference = steady === undefined ? null : referenceTo(model, id, steady);
  const elsewhere =
    steady === undefined ? 'a variable, a local or a resource that does not change' : nameOf(model, steady);
  return {
    text: `Take ${argument} from ${elsewhere} instead of from ${nameOf(model, source)}, or ignore changes to it. Then nothing replaces ${nameOf(model, id)}.`,
    hcl: blockWith(
      model,
      id,
      reference && attribute
        ? assignment(argument, attributeOf(reference, attribute))
        : lifecycle(`ignore_changes = [${topOf(argument)}]`),
    ),
  };
}

function closeGap(prediction: Prediction, { ids, side }: Outage): Remedy {
  const { model } = prediction;
  // Create-first spreads to dependencies, so a name that the cause keeps would collide too.
  const samples = [...groupBy(ids, (id) => at(model.instances, id).block).values()].map((members) => at(members, 0));
  const roots = samples.map((id) => descentOf(prediction, side, id).root);
  const colliding = unique([...samples, ...roots]).filter(
    (id) => decisionOf(prediction, side, id).action === 'replace' && keptNameOf(prediction, id),
  );
  const taken = unique(colliding.map((id) => blockAddress(model, id)));
  const obstacle = `${someOf(taken)} ${byCount(taken, 'keeps its unique name', 'keep their unique names')}`;
  return {
    text:
      taken.length > 0
        ? `Create-first alone would not close the gap: ${obstacle}, so old and new cannot exist together. Let the name change with each replacement, or plan for the downtime.`
        : `Create-first on ${byCount(ids, 'it', 'each of them')} would close the gap.`,
    hcl: createFirstOn(model, at(ids, 0)),
    experiment: { createFirst: samples.map((id) => blockAddress(model, id)) },
  };
}
