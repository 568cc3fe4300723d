import type { CollisionResult } from '../../analysis/findings/name-collision';
import { stepsUpTo } from '../../analysis/order';
import type { Prediction } from '../../analysis/predict';
import { at, unique } from '../../base/collections';
import { listInWords } from '../../base/words';
import { traitsOf } from '../../catalog/traits';
import { blockAddress, blockOf, nameOf } from '../../model/lookup';
import type { KeptName } from '../../model/names';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import { blockWith, lifecycle } from '../hcl';
import type { Remedy, Wording } from '../remedies';
import { byCount, describeInstances, examples, onEngines, quoted, shortName } from '../wording';

export function describeNameCollision(
  prediction: Prediction,
  { cases, instances: ids, causedBy: imposers }: CollisionResult,
): Wording {
  const { model } = prediction;
  const [first] = cases;
  const traits = traitsOf(blockOf(model, first.instance).type);
  const harm = traits.upserts
    ? 'The create takes over the old object, and the delete that follows removes it: the apply is green and the object is gone.'
    : traits.unique
      ? 'The create fails, because the old object still exists.'
      : 'If that has to be unique, the create fails, because the old object still exists.';

  return {
    title: `The new ${shortName(model, first.instance)} collides with the old one`,
    message:
      `${onEngines(prediction, first.sides)}, ${describeInstances(model, ids)} ${byCount(ids, 'is', 'are')} ` +
      `replaced create-first, and old and new have the same ${listInWords(first.unique)}. ${harm}`,
    evidence: [
      ...examples(cases, (one) => `${nameOf(model, one.instance)} keeps ${quoted(one, `its ${one.unique[0]}`)}.`),
      ...(first.undecided
        ? [`${listInWords(first.undecided)} is unknown in the plan, and is taken to come back the same.`]
        : []),
      ...(imposers.length > 0 ? [`Create-first spreads to it from ${describeInstances(model, imposers)}.`] : []),
      ...(traits.upserts ? [] : first.sides.flatMap((one) => leftDeleted(prediction, one, first.instance))),
    ],
    remedy: remedyFor(prediction, first, imposers),
  };
}

/** What the run has deleted, meaning to create it again, by the time that the create fails. */
function leftDeleted(prediction: Prediction, side: Side, id: InstanceId): string[] {
  const run = prediction.runs[side];
  const { apply } = at(run.decisions, id);
  if (apply === null) return [];
  const done = new Set(stepsUpTo(run, apply));
  const lost = [...done].flatMap((step) => {
    const { op, instance } = at(run.steps, step);
    const again = op === 'delete' && instance !== null ? at(run.decisions, instance).apply : null;
    return instance !== null && again !== null && !done.has(again) ? instance : [];
  });
  if (lost.length === 0) return [];
  return [
    `By then ${run.label} has deleted ${describeInstances(prediction.model, lost)}, and the failure leaves ${byCount(lost, 'it', 'them')} deleted.`,
  ];
}

function remedyFor(
  { model }: Prediction,
  { instance, unique: [name = 'name'] }: KeptName,
  imposers: InstanceId[],
): Remedy {
  const declarers = imposers.length > 0 ? imposers : [instance];
  const experiment = { deleteFirst: unique([instance, ...declarers].map((id) => blockAddress(model, id))) };
  const giveUp = `remove create_before_destroy from ${listInWords(unique(declarers.map((id) => blockAddress(model, id))))} and accept a gap`;
  if (name !== 'name') {
    return {
      text: `Change ${name} in the same apply, or ${giveUp}.`,
      hcl: blockWith(model, at(declarers, 0), lifecycle('create_before_destroy = false')),
      experiment,
    };
  }
  return {
    text: `Give each object a name of its own, with name_prefix if the type has it or with a suffix that changes; or ${giveUp}.`,
    hcl: blockWith(model, instance, ['# instead of name', 'name_prefix = "..."']),
    experiment,
  };
}
