import { at, perObject } from '../../base/collections';
import { ASSUMED, KNOWN, type Confidence } from '../../engines/confidence';
import { argumentEditOf, plannedArgument, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { KeptName, NameFacts } from '../../model/names';
import type { Side } from '../../model/settings';
import type { Argument, InstanceId, Origin } from '../../model/stack';
import type { Prediction } from '../predict';
import { traitsAt } from '../traits';
import { decisionOf } from './finding';

const byInstance = perObject((names: NameFacts) => new Map(names.keptNames.map((kept) => [kept.instance, kept])));

/** Whether the new object of a replacement would have the old one's unique name. */
export function keptNameOf(
  prediction: Prediction,
  id: InstanceId,
  side: Side = 'opentofu',
): (KeptName & Confidence) | null {
  const { model } = prediction;
  const kept = byInstance(model.names()).get(id);
  if (!kept) return null;
  // An experiment can make unknown what the plan knew, so the arguments are asked again.
  const open = at(model.instances, id).arguments.filter(
    ({ path }) =>
      plannedArgument(model, id, path) === 'unknown' && (kept.unique.includes(path) || kept.undecided?.includes(path)),
  );
  if (!open.every((argument) => comesBack(prediction, side, id, argument))) return null;
  const isSure =
    (traitsAt(model, id).unique ?? kept.exclusive) &&
    open.every(({ path }) => plannedOf(model, id).arguments.get(path)?.observed);
  return { ...kept, ...(isSure ? KNOWN : ASSUMED) };
}

/** Pulumi compares real values, so its reasons hold the prediction for an unknown one. */
function comesBack(prediction: Prediction, side: Side, id: InstanceId, argument: Argument): boolean {
  const observed = plannedOf(prediction.model, id).arguments.get(argument.path)?.observed;
  // The state after the apply is OpenTofu's, and Pulumi may keep an object that it replaced.
  if (observed && side === 'opentofu') return observed === 'same';
  if (argumentEditOf(prediction.model, id, argument.path)?.rewritten) return false;
  const reads = decisionOf(prediction, 'pulumi', id).reasons.flatMap((reason) =>
    reason.kind === 'reads' && reason.argument === argument.path ? reason.how : [],
  );
  if (reads.includes('changed')) return false;
  if (side === 'pulumi') return argument.origins.length > 0;
  // An id comes back on Pulumi when only OpenTofu replaces its owner.
  if (reads.length > 0 && argument.origins.every(({ attribute }) => attribute !== 'id')) return true;
  return argument.origins.every((origin) => !isRenewed(prediction.model, origin));
}

function isRenewed(model: Model, { group, attribute }: Origin): boolean {
  const source = at(at(model.groups, group), 0);
  const { action } = plannedOf(model, source);
  if (action === 'create') return true;
  return (
    action === 'replace' &&
    (attribute === null || at(model.instances, source).attributes[attribute]?.shape?.look !== 'plain')
  );
}
