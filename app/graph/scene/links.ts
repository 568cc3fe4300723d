/** The dependencies between instances, as links between the nodes that hold them. */
import {
  at,
  dependencyEdges,
  depthsIn,
  findComponents,
  groupBy,
  perObject,
  propertyOf,
  remember,
  shownRun,
  SIDES,
  speaksPulumi,
  unique,
  type Analysis,
  type DependencyEdge,
  type InstanceId,
  type Model,
  type Neighbours,
  type Side,
} from '../../../src/core/api';
import type { EdgeKind, Link } from './scene';

/** When several dependencies fold into one link, it is drawn as the firmest of them. */
const FIRMEST_FIRST: readonly EdgeKind[] = ['value', 'ordering', 'inferred', 'suspected', 'wait'];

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
        const link = add(from, to, edge.inferred ? 'inferred' : edge.kind, false);
        for (const side of edge.cascade) {
          if (link && changing(side).has(from)) link.cascade[side] ??= namesAlong(analysis.model, edge);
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

/** What is read and what reads it, as the reader's language spells them. */
function namesAlong(
  model: Model,
  { dependency, dependent, attribute, argument }: DependencyEdge,
): Link['cascade'][Side] {
  const isOption = argument === 'replace_triggered_by' && speaksPulumi(model);
  const option = attribute === null ? 'replaceWith' : 'replacementTrigger';
  return {
    attribute: attribute && propertyOf(model, at(at(model.groups, dependency), 0), attribute),
    argument: isOption ? option : argument && propertyOf(model, dependent, argument),
  };
}

/** Each waits for the next, and the last for the first. */
export function cycleInstances(analysis: Analysis, side: Side): InstanceId[] {
  const { cycle, steps } = shownRun(analysis, side);
  return (cycle ?? []).flatMap((step) => at(steps, step).instance ?? []);
}

interface Sources {
  /** The nodes that hold the group's members. */
  direct: number[];
  /** Those of them in which a member changes, and so can pass a replacement on. */
  changing(side: Side): Set<number>;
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
      const changes = (side: Side): InstanceId[] =>
        drawn.filter((id) => at(analysis.runs[side].decisions, id).action !== 'none');
      const changing: Partial<Record<Side, Set<number>>> = {};
      let behind = 0n;
      for (const member of members) {
        if (at(nodeOf, member) < 0) behind |= at((bridges ??= nearestDrawn(analysis, nodeOf)), member);
      }
      return {
        direct: unique(drawn.map((member) => at(nodeOf, member))),
        changing: (side) => (changing[side] ??= new Set(changes(side).map((id) => at(nodeOf, id)))),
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

const edgesByDependent = perObject((analysis: Analysis): Map<InstanceId, DependencyEdge[]> =>
  groupBy(dependencyEdges(analysis), (edge) => edge.dependent),
);

/** Instances, then groups, as one graph: readers share a group, so it stays linear where instance pairs would not. */
function dependencyGraph(analysis: Analysis): { size: number; needs: Neighbours } {
  const { instances, groups } = analysis.model;
  const edges = edgesByDependent(analysis);
  const firstGroup = instances.length;
  return {
    size: firstGroup + groups.length,
    needs: (vertex) =>
      vertex < firstGroup
        ? (edges.get(vertex) ?? []).map((edge) => firstGroup + edge.dependency)
        : at(groups, vertex - firstGroup),
  };
}

/** By instance: a number greater than that of all it depends on, cycles aside. */
export const depthsOf = perObject((analysis: Analysis): Int32Array => {
  const { size, needs } = dependencyGraph(analysis);
  return depthsIn(size, needs);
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

/** With so few links, all are drawn. */
const FEW_LINKS = 6;

/** The nodes with dependencies first. Folding can make two nodes need each other; the weaker need then gives way. */
export function dependencyOrder(count: number, links: readonly Link[]): number[] {
  const into = groupBy(links, (link) => link.to);
  const needs = (node: number): number[] => (into.get(node) ?? []).map((link) => link.from);
  const { order, componentOf } = findComponents(count, needs);
  return [...groupBy(order, (node) => componentOf[node]).values()].flatMap((component) => {
    const left = new Set(component.toSorted((a, b) => a - b));
    const unmet = (node: number): number =>
      (into.get(node) ?? []).reduce((sum, link) => sum + (left.has(link.from) ? weightOf(link) : 0), 0);
    return component.map(() => {
      const scores = Array.from(left, (node) => ({ node, score: unmet(node) }));
      const { node } = scores.reduce((best, next) => (next.score < best.score ? next : best));
      left.delete(node);
      return node;
    });
  });
}

function weightOf(link: Link): number {
  if (link.kind === 'wait') return 0;
  return Object.keys(link.cascade).length > 0 ? 4 : link.kind === 'value' ? 2 : 1;
}

/** Marks the links that a longer path already implies. Only a path that carries the replacement implies a cascade. */
export function markImplied(order: readonly number[], links: Link[]): void {
  const position = new Map(order.map((node, index) => [node, index]));
  const forward = links.filter(
    (link) => link.kind !== 'suspected' && link.kind !== 'wait' && position.get(link.from)! < position.get(link.to)!,
  );
  const byAnyPath = shortcutsAmong(order, forward);
  const carrying = (side: Side): Link[] => forward.filter((link) => link.cascade[side]);
  const byCascade = SIDES.map((side) => ({ side, shortcuts: shortcutsAmong(order, carrying(side)) }));
  for (const link of byAnyPath) {
    if (links.length <= FEW_LINKS && !link.bridged) continue;
    link.implied =
      link.cycle.length === 0 && byCascade.every(({ side, shortcuts }) => !link.cascade[side] || shortcuts.has(link));
  }
}

function shortcutsAmong(order: readonly number[], links: Link[]): Set<Link> {
  const into = groupBy(links, (link) => link.to);
  const above = order.map(() => 0n);
  const shortcuts = new Set<Link>();
  for (const node of order) {
    const incoming = into.get(node) ?? [];
    const furtherUp = incoming.reduce((bits, link) => bits | at(above, link.from), 0n);
    for (const link of incoming) if ((furtherUp >> BigInt(link.from)) & 1n) shortcuts.add(link);
    above[node] = incoming.reduce((bits, link) => bits | (1n << BigInt(link.from)), furtherUp);
  }
  return shortcuts;
}
