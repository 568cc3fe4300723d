/** The picture in words, for tooltips and screen readers. */
import { at, listInWords, plural, type Side } from '../../src/core/api';
import { EDGE_MEANINGS, isDrawn, STUB_MEANING } from './paint/edges';
import { MARK_MEANINGS } from './paint/signs';
import type { Scene, SceneEdge, SceneNode } from './scene/scene';

const MOST_NEEDS_TOLD = 8;

export function describeNode({ title, instances, mark, remark, stub, tracks }: SceneNode): string {
  const finding = tracks.opentofu.finding ?? tracks.pulumi.finding;
  return [
    title,
    instances.length > 1 && plural(instances.length, 'resource'),
    mark && MARK_MEANINGS[mark],
    finding && `${finding}-severity ${remark === null ? 'finding' : 'hazard'}`,
    stub && STUB_MEANING,
  ]
    .filter(Boolean)
    .join(', ');
}

export function describeEdge(scene: Scene, edge: SceneEdge, side: Side): string {
  return `${at(scene.nodes, edge.to).title} depends on ${describeNeed(scene, edge, [side])}`;
}

export function describeNeeds(scene: Scene, node: number, sides: Side[]): string {
  const edges = scene.edges.filter((edge) => edge.to === node && sides.some((side) => isDrawn(edge, side)));
  const needs = edges.slice(0, MOST_NEEDS_TOLD).map((edge) => describeNeed(scene, edge, sides));
  if (edges.length > needs.length) needs.push(`${edges.length - needs.length} more`);
  return needs.length > 0 ? `Depends on ${listInWords(needs)}.` : '';
}

function describeNeed(scene: Scene, edge: SceneEdge, sides: Side[]): string {
  const cascade = sides.map((side) => edge.cascade[side]).find(Boolean);
  const through = [cascade?.attribute, cascade?.argument].filter(Boolean).join(' → ');
  const notes = [
    edge.bridged ? 'through resources that are not drawn' : EDGE_MEANINGS[edge.kind],
    cascade && `${EDGE_MEANINGS.cascade}${through && `: ${through}`}`,
    edge.kind !== 'wait' && edge.cycle.some((side) => sides.includes(side)) && 'in a cycle',
  ];
  return `${at(scene.nodes, edge.from).title} (${notes.filter(Boolean).join('; ')})`;
}
