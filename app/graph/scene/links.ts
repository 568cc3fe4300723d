import {
  at,
  findComponents,
  remember,
  shownRun,
  unique,
  type Analysis,
  type DependencyEdge,
  type InstanceId,
  type Side,
} from '../../../src/core/api';
import { dependencyGraph, edgesByDependent } from './dependencies';
import type { EdgeKind, Link } from './scene';

/** When several dependencies fold into one link, it is drawn as the firmest of them. */
const FIRMEST_FIRST: readonly EdgeKind[] = ['value', 'ordering', 'inferred', 'suspected', 'wait'];

/** By instance: its node, or -1 if it is not drawn. */
export function nodeIndex(analysis: Analysis, nodes: readonly { instances: InstanceId[] }[]): Int32Array {
  const nodeOf = new Int32Array(analysis.model.instances.length).fill(-1);
  for (const [node, { instances }] of nodes.entries()) for (const instance of instances) nodeOf[instance] = node;
  return nodeOf;
}

/** One link for each pair of nodes of which one needs the other, directly or through what is not drawn. */
export function linksBetween(analysis: Analysis, nodeOf: Int32Array): Link[] {
  const links = new Map<string, Link>();
  const add = (from: number, to: number, kind: EdgeKind, bridged: boolean): Link | null => {
    if (from === to || from < 0 || to < 0) return null;
    const fresh = (): Link => ({ from, to, kind, bridged, cascade: {}, cycle: [], implied: false });
    const link = remember(links, `${from} ${to}${kind === 'suspected' ? '?' : ''}`, fresh);
    const firmer = FIRMEST_FIRST.indexOf(kind) < FIRMEST_FIRST.indexOf(link.kind);
    if (link.bridged === bridged ? firmer : link.bridged) Object.assign(link, { kind, bridged });
    return link;
  };

  const sources = sourcesOfGroups(analysis, nodeOf);
  for (const [dependent, edges] of edgesByDependent(analysis)) {
    const to = at(nodeOf, dependent);
    if (to < 0) continue;
    for (const edge of edges) {
      const { direct, behind, changing } = sources(edge.dependency);
      for (const from of direct) {
        const link = add(from, to, kindOf(edge), false);
        for (const side of edge.cascade) {
          if (link && changing[side].has(from))
            link.cascade[side] ??= { attribute: edge.attribute, argument: edge.argument };
        }
      }
      for (const from of behind) add(from, to, edge.inferred ? 'inferred' : 'ordering', true);
    }
  }

  for (const { dependency, dependent } of analysis.findings.flatMap((finding) => finding.suspectedEdges ?? [])) {
    add(at(nodeOf, dependency), at(nodeOf, dependent), 'suspected', false);
  }
  for (const side of analysis.sides) {
    const loop = cycleInstances(analysis, side).map((instance) => at(nodeOf, instance));
    for (const [index, waiting] of loop.entries()) {
      const awaited = at(loop, (index + 1) % loop.length);
      (links.get(`${awaited} ${waiting}`) ?? add(awaited, waiting, 'wait', false))?.cycle.push(side);
    }
  }
  return [...links.values()];
}

/** Each waits for the next, and the last for the first. */
export function cycleInstances(analysis: Analysis, side: Side): InstanceId[] {
  const { cycle, steps } = shownRun(analysis, side);
  return (cycle ?? []).flatMap((step) => at(steps, step).instance ?? []);
}

function kindOf(edge: DependencyEdge): EdgeKind {
  return edge.inferred ? 'inferred' : edge.kind;
}

interface Sources {
  /** The nodes that hold the group's members. */
  direct: number[];
  /** Those of them in which a member changes, and so can pass a replacement on. */
  changing: Record<Side, Set<number>>;
  /** The nodes that its hidden members lead to. */
  behind: number[];
}

function sourcesOfGroups(analysis: Analysis, nodeOf: Int32Array): (group: number) => Sources {
  const cache = new Map<number, Sources>();
  let bridges: bigint[] | undefined;
  return (group) =>
    remember(cache, group, () => {
      const members = at(analysis.model.groups, group);
      const drawn = members.filter((member) => at(nodeOf, member) >= 0);
      const changingOn = (side: Side): Set<number> =>
        new Set(
          drawn.filter((id) => at(analysis.runs[side].decisions, id).action !== 'none').map((id) => at(nodeOf, id)),
        );
      let behind = 0n;
      for (const member of members) {
        if (at(nodeOf, member) < 0) behind |= at((bridges ??= nearestDrawn(analysis, nodeOf)), member);
      }
      return {
        direct: unique(drawn.map((member) => at(nodeOf, member))),
        changing: { opentofu: changingOn('opentofu'), pulumi: changingOn('pulumi') },
        behind: [...behind.toString(2)].toReversed().flatMap((bit, node) => (bit === '1' ? [node] : [])),
      };
    });
}

/** By instance: a bit for each of the first drawn nodes that its dependencies lead to. */
function nearestDrawn(analysis: Analysis, nodeOf: Int32Array): bigint[] {
  const { size, needs } = dependencyGraph(analysis);
  const isDrawn = (vertex: number): boolean => (nodeOf[vertex] ?? -1) >= 0;
  const onwards = (vertex: number): readonly number[] => (isDrawn(vertex) ? [] : needs(vertex));
  const reached = Array.from({ length: size }, () => 0n);
  for (const vertex of findComponents(size, onwards).order) {
    reached[vertex] = isDrawn(vertex)
      ? 1n << BigInt(at(nodeOf, vertex))
      : needs(vertex).reduce((bits, need) => bits | at(reached, need), 0n);
  }
  return reached;
}
