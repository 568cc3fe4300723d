import {
  at,
  dependencyEdges,
  findComponents,
  groupBy,
  perObject,
  type Analysis,
  type DependencyEdge,
  type InstanceId,
  type Neighbours,
} from '../../../src/core/api';

export const edgesByDependent = perObject((analysis: Analysis): Map<InstanceId, DependencyEdge[]> =>
  groupBy(dependencyEdges(analysis), (edge) => edge.dependent),
);

/** Instances, then groups, as one graph: readers share a group, so it stays linear where instance pairs would not. */
export function dependencyGraph(analysis: Analysis): { size: number; firstGroup: number; needs: Neighbours } {
  const { instances, groups } = analysis.model;
  const edges = edgesByDependent(analysis);
  const firstGroup = instances.length;
  return {
    size: firstGroup + groups.length,
    firstGroup,
    needs: (vertex) =>
      vertex < firstGroup
        ? (edges.get(vertex) ?? []).map((edge) => firstGroup + edge.dependency)
        : at(groups, vertex - firstGroup),
  };
}

/** By instance: a number greater than that of all it depends on, cycles aside. */
export const depthsOf = perObject((analysis: Analysis): Int32Array => {
  const { size, needs } = dependencyGraph(analysis);
  const depths = new Int32Array(size);
  for (const vertex of findComponents(size, needs).order) {
    depths[vertex] = needs(vertex).reduce((depth, need) => Math.max(depth, at(depths, need) + 1), 0);
  }
  return depths;
});

/** What the instances read or wait for, and what reads or waits for them. */
export function neighboursOf(analysis: Analysis, instances: ReadonlySet<InstanceId>): InstanceId[] {
  const { groups } = analysis.model;
  const touched = groups.map((group) => group.some((member) => instances.has(member)));
  const read = new Set<number>();
  const readers: InstanceId[] = [];
  for (const [dependent, edges] of edgesByDependent(analysis)) {
    if (instances.has(dependent)) for (const edge of edges) read.add(edge.dependency);
    else if (edges.some((edge) => touched[edge.dependency])) readers.push(dependent);
  }
  return [...readers, ...[...read].flatMap((group) => at(groups, group))];
}
