import type { KeyboardEvent } from 'react';
import { selectPart, setFold } from '../stage/actions';
import { useStage } from '../stage/store';
import { bringIntoView, fit, panBy, zoomBy } from './camera';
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

/** The keys of `GRAPH_SHORTCUTS`. */
export function onGraphKey(event: KeyboardEvent): void {
  const { picture, pointed } = useStage.getState();
  if (!picture || event.ctrlKey || event.metaKey || event.altKey) return;
  const { scene } = picture;
  const node = scene.nodes.find(({ key }) => key === pointed);
  const box = scene.boxes[node?.parent ?? -1];
  const direction = DIRECTIONS.get(event.key);

  if (direction && event.shiftKey) panBy(-direction.x * PAN_STEP, -direction.y * PAN_STEP);
  else if (direction) pointAt(node ? nextNode(scene, node, direction) : scene.nodes[scene.lead]);
  else if (event.key === '+' || event.key === '=') zoomBy(ZOOM_STEP);
  else if (event.key === '-') zoomBy(1 / ZOOM_STEP);
  else if (event.key === '0') fit(scene);
  else if (event.key === 'Enter' && node) selectPart(node);
  else if (event.key.toLowerCase() === 'u' && node?.opens) setFold(node, true);
  else if (event.key === 'Backspace' && box) setFold(box, false);
  else return;
  event.preventDefault();
}

function pointAt(node: SceneNode | undefined): void {
  if (!node) return;
  useStage.setState({ pointed: node.key });
  bringIntoView(node);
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
