import { at, findComponents, groupBy, SIDES } from '../../../src/core/api';
import type { Link } from './scene';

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
  const byCascade = SIDES.map((side) => ({
    side,
    shortcuts: shortcutsAmong(
      order,
      forward.filter((link) => link.cascade[side]),
    ),
  }));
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
