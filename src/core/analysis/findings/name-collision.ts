import { traitsOf } from '../../catalog/traits';
import type { Confidence, Side } from '../../engines/run';
import { blockOf, describeInstances } from '../../model/lookup';
import type { InstanceId } from '../../model/model';
import type { KeptName } from '../../model/names';
import { at, unique } from '../../base/collections';
import { listInWords } from '../../base/words';
import type { Prediction, Remedy } from '../analysis';
import { nameOf } from '../../describe/wording';
import { imposersOf } from './create-first';
import type { Finding } from './finding';
import { blockWith, lifecycle } from '../../describe/hcl';
import { keptNameOf } from './kept-name';
import { stepsUpTo } from './order';
import * as parts from './parts';

interface Case extends KeptName, Confidence {
  sides: parts.Some<Side>;
}

export function findNameCollisions(prediction: Prediction): Finding[] {
  const { model } = prediction;
  const createsFirst = ({ instance }: KeptName): boolean =>
    at(prediction.runs.opentofu.decisions, instance).createFirst ||
    at(prediction.runs.pulumi.decisions, instance).createFirst;
  const cases = model.names.keptNames.filter(createsFirst).flatMap(({ instance }): Case[] => {
    const sides = prediction.sides.filter((side) => {
      const { action, createFirst } = parts.decisionOf(prediction, side, instance);
      return action === 'replace' && createFirst;
    });
    const kept = parts.isSome(sides) && keptNameOf(prediction, instance);
    return kept && parts.isSome(sides) ? [{ ...kept, sides }] : [];
  });
  return parts
    .foldBy(cases, ({ instance }) => parts.blockAddress(model, instance))
    .map(([key, group]) => describe(prediction, key, group));
}

function describe(prediction: Prediction, key: string, cases: parts.Some<Case>): Finding {
  const { model } = prediction;
  const [first] = cases;
  const [side] = first.sides;
  const ids = cases.map(({ instance }) => instance);
  const traits = traitsOf(blockOf(model, first.instance).type);
  const imposers = imposersOf(prediction, side, first.instance);
  const decision = parts.decisionOf(prediction, side, first.instance);
  const harm = traits.upserts
    ? 'The create takes over the old object, and the delete that follows removes it: the apply is green and the object is gone.'
    : traits.unique
      ? 'The create fails, because the old object still exists.'
      : 'If that has to be unique, the create fails, because the old object still exists.';

  return {
    id: `name-collision ${key}`,
    kind: 'name-collision',
    severity: traits.unique ? 'high' : 'medium',
    sides: first.sides,
    title: `The new ${parts.shortName(model, first.instance)} collides with the old one`,
    message:
      `${parts.onEngines(prediction, first.sides)}, ${describeInstances(model, ids)} ${parts.byCount(ids, 'is', 'are')} ` +
      `replaced create-first, and old and new have the same ${listInWords(first.unique)}. ${harm}`,
    evidence: [
      ...parts.examples(
        cases,
        (one) => `${nameOf(model, one.instance)} keeps ${parts.quoted(one, `its ${one.unique[0]}`)}.`,
      ),
      ...(first.undecided
        ? [`${listInWords(first.undecided)} is unknown in the plan, and is taken to come back the same.`]
        : []),
      ...(imposers.length > 0 ? [`Create-first spreads to it from ${describeInstances(model, imposers)}.`] : []),
      ...(traits.upserts ? [] : first.sides.flatMap((one) => leftDeleted(prediction, one, first.instance))),
    ],
    remedy: remedyFor(prediction, first, imposers),
    instances: ids,
    causedBy: imposers,
    moment: parts.momentOf(prediction, side, decision.apply),
    ...parts.weakest([...cases, decision]),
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
    `By then ${run.label} has deleted ${describeInstances(prediction.model, lost)}, and the failure leaves ${parts.byCount(lost, 'it', 'them')} deleted.`,
  ];
}

function remedyFor({ model }: Prediction, { instance, unique: [name = 'name'] }: Case, imposers: InstanceId[]): Remedy {
  const declarers = imposers.length > 0 ? imposers : [instance];
  const experiment = { deleteFirst: unique([instance, ...declarers].map((id) => parts.blockAddress(model, id))) };
  const giveUp = `remove create_before_destroy from ${listInWords(unique(declarers.map((id) => parts.blockAddress(model, id))))} and accept a gap`;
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
