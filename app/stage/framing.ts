/** Where the camera looks when the picture or the selection changes. */
import { at, type InstanceId } from '../../src/core/api';
import { windowOf, type CameraStore } from '../graph/camera';
import { boundsOf, overlaps } from '../graph/geometry';
import { nodesHolding } from '../graph/lighting';
import type { Scene, SceneBox, SceneNode } from '../graph/scene/scene';
import type { Highlight } from '../graph/scene/selection';
import type { StageState } from './store';

/** `anchor` is what was just folded or unfolded, and stays where it stood. */
export function frameScene(
  camera: CameraStore,
  scene: Scene,
  former: Scene | undefined,
  anchor: SceneBox | null,
): void {
  const parts = new Map([...scene.boxes, ...scene.nodes].map((part) => [part.key, part]));
  const landed = anchor && (parts.get(anchor.key) ?? nearestTo(anchor, scene));
  if (anchor && landed) return camera.holdInPlace(scene, anchor, landed);

  const familiar = camera.state.moved
    ? former?.nodes.find((node) => parts.has(node.key) && overlaps(windowOf(camera.state), node))
    : undefined;
  const now = familiar && parts.get(familiar.key);
  if (!familiar || !now) camera.openOn(scene);
  else if (now.x !== familiar.x || now.y !== familiar.y || scene.nodes.length !== former?.nodes.length)
    camera.holdInPlace(scene, familiar, now);
}

/** The innermost part on the way to it, or else one that holds its resources. */
function nearestTo({ key, instances }: SceneBox, scene: Scene): SceneBox | undefined {
  const onTheWay = (part: SceneBox): boolean => key.startsWith(`${part.key}/`);
  const [holder] = partsHolding(scene, instances);
  const box = scene.boxes.findLast(onTheWay);
  return scene.nodes.find(onTheWay) ?? (!box || holder?.key.startsWith(`${box.key}/`) ? holder : box);
}

export function frameSelection(camera: CameraStore, { picture, highlights }: StageState): void {
  if (!picture) return;
  const { scene, panes } = picture;
  const shown = panes.flatMap(({ side }) => highlights?.[side] ?? []);
  const partsOf = (pick: (highlight: Highlight) => InstanceId[]): SceneNode[] =>
    partsHolding(scene, shown.flatMap(pick));
  const [subject] = partsOf(({ subjects }) => subjects);
  const story = partsOf(({ subjects, chain, others }) => [...subjects, ...chain, ...others]);
  if (subject) camera.showStory(scene, subject, [story, [subject, ...partsOf(({ chain }) => chain)]].map(boundsOf));
}

export function partsHolding(scene: Scene, instances: InstanceId[]): SceneNode[] {
  return nodesHolding(scene, instances).map((node) => at(scene.nodes, node));
}
