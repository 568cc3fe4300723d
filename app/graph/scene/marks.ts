import {
  at,
  perObject,
  remember,
  unique,
  type Analysis,
  type InstanceId,
  type Severity,
  type Side,
} from '../../../src/core/api';
import type { Mark } from './scene';

const STRONGEST_FIRST: readonly Mark[] = ['outcome', 'order', 'possible'];
const MOST_BADGED_NODES = 3;

export const actionMarksOf = perObject(({ divergences }: Analysis): Map<InstanceId, Mark> => {
  const marked = (kind: Mark): [InstanceId, Mark][] =>
    divergences.flatMap((divergence) => (divergence.kind === kind ? divergence.instances : [])).map((id) => [id, kind]);
  return new Map([...marked('possible'), ...marked('outcome')]);
});

/** An order is marked only where it is the main difference, and then by its two witnesses. Others light up when selected. */
export const marksOf = perObject((analysis: Analysis): Map<InstanceId, Mark> => {
  const marks = new Map(actionMarksOf(analysis));
  const [main] = analysis.divergences;
  if (main?.kind !== 'order') return marks;
  for (const { id, instance } of analysis.runs.opentofu.steps) {
    if (instance !== null && main.steps.includes(id)) marks.set(instance, 'order');
  }
  return marks;
});

export const severitiesOf = perObject(({ findings }: Analysis): Map<InstanceId, Severity> => {
  const severities = new Map<InstanceId, Severity>();
  for (const { instances, severity } of findings.toReversed()) {
    for (const instance of instances) severities.set(instance, severity);
  }
  return severities;
});

export function strongestMark(analysis: Analysis, instances: readonly InstanceId[]): Mark | null {
  const marks = marksOf(analysis);
  const present = new Set(instances.map((instance) => marks.get(instance)));
  return STRONGEST_FIRST.find((mark) => present.has(mark)) ?? null;
}

/** By node: its worst finding on one engine. A badge on everything says nothing, so a wide finding badges only its first resource. */
export function worstFindings({ findings, runs }: Analysis, side: Side, nodeOf: Int32Array): Map<number, Severity> {
  const worst = new Map<number, Severity>();
  for (const { kind, instances: all, severity, sides } of findings) {
    // One outage can cover resources that only the other engine takes down.
    const instances = kind === 'outage' ? all.filter((id) => at(runs[side].decisions, id).remove !== null) : all;
    const nodes = sides.includes(side) ? unique(instances.map((id) => at(nodeOf, id))).filter((node) => node >= 0) : [];
    for (const node of nodes.length > MOST_BADGED_NODES ? nodes.slice(0, 1) : nodes)
      remember(worst, node, () => severity);
  }
  return worst;
}
