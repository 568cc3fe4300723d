import type { KeyboardEvent } from 'react';
import type { Session } from '../session/session';
import type { Shortcut } from '../ui/shortcuts';
import { centreOf, type Point } from './geometry';
import type { Scene, SceneNode } from './scene/scene';

export const ZOOM_STEP = 1.25;
const PAN_STEP = 60;

const DIRECTIONS = new Map<string, Point>([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);

/** These work while a graph has the focus. */
export const GRAPH_SHORTCUTS: Shortcut[] = [
  { keys: ['←', '↑', '↓', '→'], does: 'Move between resources' },
  { keys: ['Enter'], does: 'Select the resource' },
  { keys: ['U'], does: 'Unfold it' },
  { keys: ['Backspace'], does: 'Fold what it is in' },
  { keys: ['Shift + arrow'], does: 'Pan' },
  { keys: ['+', '-'], does: 'Zoom in or out' },
  { keys: ['0'], does: 'Fit the whole graph' },
];

export function onGraphKey({ stage, camera }: Session, event: KeyboardEvent): void {
  const { picture, pointed } = stage.state;
  if (!picture || event.ctrlKey || event.metaKey || event.altKey) return;
  const { scene } = picture;
  const node = scene.nodes.find(({ key }) => key === pointed);
  const box = scene.boxes[node?.parent ?? -1];
  const direction = DIRECTIONS.get(event.key);
  const pointAt = (next: SceneNode | undefined): void => {
    if (!next) return;
    stage.pointAt(next.key);
    camera.bringIntoView(next);
  };

  if (direction && event.shiftKey) camera.panBy(-direction.x * PAN_STEP, -direction.y * PAN_STEP);
  else if (direction) pointAt(node ? nextNode(scene, node, direction) : scene.nodes[scene.lead]);
  else if (event.key === '+' || event.key === '=') camera.zoomBy(ZOOM_STEP);
  else if (event.key === '-') camera.zoomBy(1 / ZOOM_STEP);
  else if (event.key === '0') camera.fit(scene);
  else if (event.key === 'Enter' && node) stage.pickPart(node);
  else if (event.key.toLowerCase() === 'u' && node?.opens) stage.setFold(node, true);
  else if (event.key === 'Backspace' && box) stage.setFold(box, false);
  else return;
  event.preventDefault();
}

/** Sideways within the row; up or down to the nearest node of the next row. So every node can be reached. */
function nextNode(scene: Scene, from: SceneNode, direction: Point): SceneNode | undefined {
  const origin = centreOf(from);
  const offsets = scene.nodes.map((node) => ({
    node,
    x: centreOf(node).x - origin.x,
    y: Math.round(centreOf(node).y - origin.y),
  }));
  return offsets
    .filter(({ x, y }) => (direction.y === 0 ? y === 0 && x * direction.x > 0 : y * direction.y > 0))
    .sort((a, b) => Math.abs(a.y) - Math.abs(b.y) || Math.abs(a.x) - Math.abs(b.x))[0]?.node;
}
