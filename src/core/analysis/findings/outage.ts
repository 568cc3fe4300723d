import { unique } from '../../base/collections';
import type { Decision } from '../../engines/decision';
import { blockAddress } from '../../model/lookup';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import { descentOf } from '../causes';
import type { Consequences } from '../consequences';
import type { Prediction } from '../predict';
import { rootsOf } from '../root-causes';
import { dataIn, outlivesDelete, traitsAt } from '../traits';
import {
  decisionOf,
  foldCases,
  isSome,
  momentOf,
  harmedSides,
  weakest,
  type Found,
  type Severity,
  type Some,
} from './finding';

interface Case {
  id: InstanceId;
  sides: Some<Side>;
  root: InstanceId;
  /** It serves traffic or holds data, so its absence is felt at once. */
  serves: boolean;
  /** Only a value that is unknown in the plan replaces it. */
  needless: boolean;
}

export interface OutageResult extends Found<'outage', Case> {
  /** The case to name first. */
  lead: Case;
}

/** From this many objects on, an outage is that of an environment. */
const WIDE = 10;

export function findOutages(prediction: Prediction, consequences: Record<Side, Consequences>): OutageResult[] {
  const { model } = prediction;
  const running = model.plan ? harmedSides(prediction) : [];
  const isDestroyed = (side: Side, id: InstanceId): boolean => {
    const { run, from } = consequences[side];
    const place = decisionOf(prediction, side, id).remove ?? -1;
    return prediction.runs[side].steps[place]?.op !== 'forget' && !(from === 'prediction' && run.steps[place]?.failed);
  };
  const cases = model.instances.flatMap((_, id): Case[] => {
    const sides = running.filter((side) => leavesGap(decisionOf(prediction, side, id)) && isDestroyed(side, id));
    if (!isSome(sides) || traitsAt(model, id).local || outlivesDelete(model, id)) return [];
    const { root } = descentOf(prediction, sides[0], id);
    const needless =
      root !== id && sides[0] === 'opentofu' && decisionOf(prediction, 'pulumi', id).action !== 'replace';
    return [{ id, sides, root, serves: !!traitsAt(model, id).serves || !!dataIn(model, id), needless }];
  });
  const keyOf = ({ root }: Case): string => blockAddress(model, root);
  return foldCases('outage', cases, keyOf, (group) => {
    const lead = group.find(({ id, root }) => id === root) ?? group.find(({ serves }) => serves) ?? group[0];
    const roots = unique(group.map(({ id, sides }) => rootsOf(prediction, sides[0], id))).flat();
    return {
      severity: severityOf(group),
      sides: prediction.sides.filter((side) => group.some(({ sides }) => sides.includes(side))),
      instances: unique([lead.id, ...group.map(({ id }) => id)]),
      causedBy: unique([...group.map(({ root }) => root), ...roots]),
      moment: momentOf(prediction, lead.sides[0], decisionOf(prediction, lead.sides[0], lead.id).remove),
      lead,
      ...weakest(group.map(({ id, sides }) => decisionOf(prediction, sides[0], id))),
    };
  });
}

function leavesGap({ action, createFirst }: Decision): boolean {
  return action === 'replace' && !createFirst;
}

function severityOf(cases: Case[]): Severity {
  const serving = cases.filter(({ serves }) => serves);
  if (serving.length > 0) return cases.length >= WIDE || serving.some(({ needless }) => needless) ? 'high' : 'medium';
  return cases.length >= WIDE || cases.some(({ needless }) => needless) ? 'medium' : 'low';
}
