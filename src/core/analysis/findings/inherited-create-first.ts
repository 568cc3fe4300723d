import { ASSUMED, KNOWN } from '../../engines/confidence';
import type { Side } from '../../engines/run';
import { blockOf, describeInstances } from '../../model/lookup';
import type { InstanceId } from '../../model/model';
import { at, remember, unique } from '../../base/collections';
import type { Prediction } from '../analysis';
import { imposersOf } from './create-first';
import type { Finding } from './finding';
import { createFirstOn } from '../../describe/hcl';
import * as parts from './parts';

interface Case {
  id: InstanceId;
  sides: parts.Some<Side>;
  imposers: InstanceId[];
}

export function findInheritedCreateFirst(prediction: Prediction): Finding[] {
  const { model } = prediction;
  if (!model.blocks.some(({ declaresCreateFirst }) => declaresCreateFirst)) return [];
  const byBlock = new Map<string, InstanceId[]>();
  const cases: Case[] = [];
  model.instances.forEach(({ block }, id) => {
    const imposersOn = (side: Side): InstanceId[] =>
      remember(byBlock, `${side} ${block}`, () => imposersOf(prediction, side, id));
    const sides = prediction.sides.filter((side) => {
      const { action, createFirst } = parts.decisionOf(prediction, side, id);
      return action === 'replace' && createFirst && imposersOn(side).length > 0;
    });
    if (parts.isSome(sides)) cases.push({ id, sides, imposers: imposersOn(sides[0]) });
  });
  const keyOf = ({ imposers, sides }: Case): string => `${parts.blockAddress(model, at(imposers, 0))} ${sides.join()}`;
  return parts.foldBy(cases, keyOf).map(([key, group]) => describe(prediction, key, group));
}

function describe(prediction: Prediction, key: string, cases: parts.Some<Case>): Finding {
  const { model } = prediction;
  const [{ id, sides }] = cases;
  const ids = cases.map((one) => one.id);
  const imposers = unique(unique(cases.map((one) => one.imposers)).flat());
  const fromSources = ids.every((one) => blockOf(model, one).definedBy === 'sources');
  const byModule = sides[0] === 'pulumi' && parts.decisionOf(prediction, 'opentofu', id).action === 'replace';
  return {
    id: `inherited-create-first ${key}`,
    kind: 'inherited-create-first',
    severity: byModule ? 'medium' : 'low',
    sides,
    title: `${parts.shortName(model, id)} inherits create-first from ${parts.shortName(model, at(imposers, 0))}`,
    message:
      `${parts.onEngines(prediction, sides)}, ${describeInstances(model, ids)} ${parts.byCount(ids, 'is', 'are')} replaced ` +
      `create-first because of create_before_destroy on ${describeInstances(model, imposers)}. ` +
      'Old and new exist side by side until the dependents have moved over.',
    evidence: [
      byModule
        ? 'Pulumi starts a module only when all its arguments are ready, so create-first spreads to whatever feeds any of them.'
        : 'create_before_destroy spreads to everything that a resource depends on, even where that says false.',
      ...(fromSources
        ? []
        : ['Plan JSON leaves out lifecycle blocks, so it may also be written there. The binary plan would settle it.']),
    ],
    remedy: {
      text: 'If two may exist at once, write it down, so that it does not hang on a dependent. If not, remove create_before_destroy from the dependent.',
      hcl: createFirstOn(model, id),
      experiment: { deleteFirst: unique([...imposers, ...ids].map((one) => parts.blockAddress(model, one))) },
    },
    instances: ids,
    causedBy: imposers,
    moment: parts.momentOf(prediction, sides[0], parts.decisionOf(prediction, sides[0], id).apply),
    ...(fromSources ? KNOWN : ASSUMED),
  };
}
