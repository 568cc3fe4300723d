import type { Core, EventObject } from 'cytoscape';
import { at, type Side } from '../../src/core/api';
import type { Session } from '../session/session';
import { describeEdge, describeNode } from './describe';
import type { Target } from './elements';
import { BOX_HEADER } from './scene/metrics';
import type { Scene, SceneBox } from './scene/scene';

/** How far from its corner a click counts as one on the sign that folds or unfolds. */
const TOGGLE_REACH = 22;

interface Hit {
  part: SceneBox;
  /** What toggling it would do; null if it neither folds nor unfolds. */
  unfolds: boolean | null;
  onToggle: boolean;
}

/** A click selects, a click on the corner sign or a double click folds or unfolds, and resting on something names it. */
export function followPointer({ stage, view }: Session, graph: Core, container: HTMLElement, side: Side): void {
  const on = (events: string, handle: (scene: Scene, target: Target | null, hit: Hit | null) => void): void => {
    graph.on(events, (event) => {
      const scene = stage.state.picture?.scene;
      const target = event.target === graph ? null : (event.target.data() as Target);
      if (scene && (!target || event.target.inside())) handle(scene, target, target && hitOf(scene, target, event));
    });
  };

  on('tap', (_, __, hit) => {
    if (!hit) view.select(null);
    else if (hit.unfolds === null) stage.pickPart(hit.part);
    else if (hit.onToggle) stage.setFold(hit.part, hit.unfolds);
  });
  // Selecting opens the inspector and moves the panes, so it must wait until no second click can follow.
  on('onetap', (_, __, hit) => {
    if (hit && hit.unfolds !== null && !hit.onToggle) stage.pickPart(hit.part);
  });
  on('dbltap', (_, __, hit) => {
    if (hit && !hit.onToggle && hit.unfolds !== null) stage.setFold(hit.part, hit.unfolds);
  });
  on('mousemove', (scene, target, hit) => {
    container.style.cursor = hit ? 'pointer' : '';
    container.title = target ? tooltipOf(scene, side, target, hit) : '';
    stage.pointAt(target?.kind === 'node' ? at(scene.nodes, target.index).key : null);
  });
  container.addEventListener('mouseleave', () => stage.pointAt(null));
}

function hitOf(scene: Scene, { kind, index }: Target, { position }: EventObject): Hit | null {
  if (kind === 'node') {
    const part = at(scene.nodes, index);
    const onToggle = position.x > part.x + part.width - TOGGLE_REACH && position.y < part.y + TOGGLE_REACH;
    return { part, unfolds: part.opens || null, onToggle };
  }
  // An edge may cross a header, so boxes are found by position.
  const part = scene.boxes.findLast(
    ({ x, y, width }) => position.x >= x && position.x <= x + width && position.y >= y && position.y <= y + BOX_HEADER,
  );
  return part ? { part, unfolds: false, onToggle: position.x < part.x + TOGGLE_REACH } : null;
}

function tooltipOf(scene: Scene, side: Side, { kind, index }: Target, hit: Hit | null): string {
  if (hit?.onToggle && hit.unfolds !== null) return hit.unfolds ? 'Unfold' : 'Fold';
  if (kind === 'node') return describeNode(at(scene.nodes, index));
  return hit ? hit.part.title : kind === 'edge' ? describeEdge(scene, at(scene.edges, index), side) : '';
}
