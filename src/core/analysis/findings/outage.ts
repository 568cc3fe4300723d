import { remember, unique } from '../../base/collections';
import { dataHeldBy, traitsOf } from '../../catalog/traits';
import { ASSUMED } from '../../engines/confidence';
import type { Decision } from '../../engines/decision';
import { blockAddress, blockOf } from '../../model/lookup';
import type { Side } from '../../model/settings';
import type { Block, InstanceId } from '../../model/stack';
import { descentOf } from '../causes';
import type { Prediction } from '../predict';
import { rootsOf } from '../root-causes';
import {
  decisionOf,
  foldCases,
  isSome,
  momentOf,
  runningSides,
  weakest,
  type Found,
  type Severity,
  type Some,
} from './finding';

interface Case {
  id: InstanceId;
  sides: Some<Side>;
  root: InstanceId;
  data: ReturnType<typeof dataHeldBy>;
  serves?: boolean;
  /** Only a value that is unknown in the plan replaces it. */
  needless: boolean;
}

export interface OutageResult extends Found<'outage', Case> {
  /** The case to name first. */
  lead: Case;
}

/** From this many objects on, an outage is that of an environment. */
const WIDE = 10;

export function findOutages(prediction: Prediction): OutageResult[] {
  const { model } = prediction;
  const running = runningSides(prediction);
  const cases: Case[] = [];
  const kinds = new Map<Block, Pick<Case, 'data' | 'serves'> & { local?: boolean }>();
  model.instances.forEach((_, id) => {
    const sides = running.filter((side) => leavesGap(decisionOf(prediction, side, id)));
    if (!isSome(sides)) return;
    const block = blockOf(model, id);
    const { data, serves, local } = remember(kinds, block, () => ({
      ...traitsOf(block.type),
      data: dataHeldBy(block.type),
    }));
    if (local) return;
    const { root } = descentOf(prediction, sides[0], id);
    const needless =
      root !== id && sides[0] === 'opentofu' && decisionOf(prediction, 'pulumi', id).action !== 'replace';
    cases.push({ id, sides, root, data, serves, needless });
  });
  // Lost data is never buried among the other effects of its cause.
  const keyOf = ({ root, data, sides }: Case): string =>
    data ? `${blockAddress(model, root)} data ${sides.join()}` : blockAddress(model, root);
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
      ...weakest([
        ...group.map(({ id, sides }) => decisionOf(prediction, sides[0], id)),
        ...(lead.data?.listed === false ? [ASSUMED] : []),
      ]),
    };
  });
}

function leavesGap({ action, createFirst }: Decision): boolean {
  return action === 'replace' && !createFirst;
}

function severityOf(cases: Case[]): Severity {
  const serving = cases.filter(({ serves }) => serves);
  if (cases.some(({ data }) => data) || serving.some(({ needless }) => needless)) return 'high';
  if (serving.length > 0) return cases.length >= WIDE ? 'high' : 'medium';
  return cases.length >= WIDE || cases.some(({ needless }) => needless) ? 'medium' : 'low';
}
