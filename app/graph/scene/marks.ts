import {
  at,
  groupBy,
  perObject,
  plural,
  remember,
  type Analysis,
  type Consequences,
  type InstanceId,
  type Model,
  type Severity,
  type Side,
  type Uncertainty,
} from '../../../src/core/api';
import type { Hazard, Mark, SceneNode } from './scene';

const STRONGEST_FIRST: readonly Mark[] = ['outcome', 'order', 'possible'];
const MOST_BADGED_BLOCKS = 3;
const EDGE_GAPS = ['no-configuration', 'hidden-locals', 'hidden-actions'];

export const actionMarksOf = perObject(({ divergences }: Analysis): Map<InstanceId, Mark> => {
  const marked = (kind: Mark): [InstanceId, Mark][] =>
    divergences.flatMap((divergence) => (divergence.kind === kind ? divergence.instances : [])).map((id) => [id, kind]);
  return new Map([...marked('possible'), ...marked('outcome')]);
});

/**
 * An order is marked only where it is the main difference, and then by its two witnesses, with the instances of their
 * blocks that share it. Others light up when selected.
 */
export const marksOf = perObject((analysis: Analysis): Map<InstanceId, Mark> => {
  const marks = new Map(actionMarksOf(analysis));
  const [main] = analysis.divergences;
  if (main?.kind !== 'order') return marks;
  const { instances } = analysis.model;
  const witnesses = analysis.runs.opentofu.steps.flatMap(({ id, instance }) =>
    instance !== null && main.steps.includes(id) ? instance : [],
  );
  const blocks = new Set(witnesses.map((id) => at(instances, id).block));
  for (const id of [...witnesses, ...main.instances]) if (blocks.has(at(instances, id).block)) marks.set(id, 'order');
  return marks;
});

export const severitiesOf = perObject(({ findings }: Analysis): Map<InstanceId, Severity> => {
  const severities = new Map<InstanceId, Severity>();
  for (const { instances, severity } of findings.toReversed()) {
    for (const instance of instances) severities.set(instance, severity);
  }
  return severities;
});

export const harmedBy = perObject((harms: Consequences['dataLost']) => new Set(harms.map(({ instance }) => instance)));

/** The gaps in the files that leave edges out of the picture. */
export function edgeGapsOf({ uncertainties }: Analysis): Uncertainty[] {
  return uncertainties.filter(({ id }) => EDGE_GAPS.includes(id));
}

export function lackingEdges(analysis: Analysis): (instance: InstanceId) => boolean {
  const lacking = new Set(edgeGapsOf(analysis).flatMap(({ instances }) => instances));
  return (id) => analysis.model.plan?.hasConfiguration === false || lacking.has(id);
}

export function strongestMark(analysis: Analysis, instances: readonly InstanceId[]): Mark | null {
  const marks = marksOf(analysis);
  const present = new Set(instances.map((instance) => marks.get(instance)));
  return STRONGEST_FIRST.find((mark) => present.has(mark)) ?? null;
}

/**
 * By node: its worst finding on one engine. A badge on everything says nothing, so a wide finding badges only its first
 * block. It goes by blocks, so that unfolding loses no badge.
 */
export function worstFindings(
  { findings, runs, model }: Analysis,
  side: Side,
  nodeOf: Int32Array,
): Map<number, Severity> {
  const worst = new Map<number, Severity>();
  for (const { kind, instances: all, severity, sides } of findings) {
    // One outage can cover resources that only the other engine takes down.
    const instances = kind === 'outage' ? all.filter((id) => at(runs[side].decisions, id).remove !== null) : all;
    const drawn = sides.includes(side) ? instances.filter((id) => at(nodeOf, id) >= 0) : [];
    const blocks = [...groupBy(drawn, (id) => at(model.instances, id).block).values()];
    for (const id of (blocks.length > MOST_BADGED_BLOCKS ? blocks.slice(0, 1) : blocks).flat())
      remember(worst, at(nodeOf, id), () => severity);
  }
  return worst;
}

/** A node of an audit says what its replacement would do. */
export function withHazards(model: Model, node: SceneNode, all: Hazard[]): SceneNode {
  const blocks = new Set(node.instances.map((id) => at(model.instances, id).block));
  const hazards = all.filter(({ block }) => blocks.has(block));
  const [worst] = hazards;
  const finding = worst?.severity ?? null;
  return {
    ...node,
    remark: worst ? (blocks.size === 1 ? worst.words : plural(hazards.length, 'hazard')) : '',
    mark: hazards.some(({ differs }) => differs) ? 'outcome' : null,
    tracks: { opentofu: { ...node.tracks.opentofu, finding }, pulumi: { ...node.tracks.pulumi, finding } },
  };
}
