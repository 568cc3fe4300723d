import type { Core, EventObject } from 'cytoscape';
import { at, type Side } from '../../src/core/api';
import type { Session } from '../session/session';
import { describeEdge, describeNode } from './describe';
import { createGraph, fillGraph, type Target } from './elements';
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

/**
 * Hands a pane's gestures to Cytoscape, and returns the way to stop. It is started, and brought up to date, only as
 * an event is on its way to it, so that no picture waits for it.
 */
export function followPointer(session: Session, container: HTMLElement, side: Side): () => void {
  const { camera, stage } = session;
  const listening = new AbortController();
  let graph: Core | undefined;
  let held: Scene | undefined;
  let following = false;
  // Cytoscape ignores an event whose target is the container itself.
  container.replaceChildren(Object.assign(document.createElement('div'), { className: 'cover' }));

  const catchUp = (): void => {
    if (!graph) {
      graph = createGraph(container);
      graph.on('viewport', ({ cy }) => following || camera.set({ zoom: cy.zoom(), pan: { ...cy.pan() }, moved: true }));
      handleTaps(session, graph, container, side);
    }
    const scene = stage.state.picture?.scene;
    if (scene && scene !== held) fillGraph(graph, (held = scene), side);
    following = true;
    graph.resize().viewport({ zoom: camera.state.zoom, pan: { ...camera.state.pan } });
    following = false;
  };
  for (const type of ['pointermove', 'pointerdown', 'wheel'])
    container.parentElement?.addEventListener(type, catchUp, { capture: true, signal: listening.signal });
  container.addEventListener('mouseleave', () => stage.pointAt(null), { signal: listening.signal });
  return () => {
    listening.abort();
    graph?.destroy();
  };
}

/** A click selects, a click on the corner sign or a double click folds or unfolds, and resting on something names it. */
function handleTaps({ stage, view }: Session, graph: Core, container: HTMLElement, side: Side): void {
  const on = (events: string, handle: (scene: Scene, target: Target | null, hit: Hit | null) => void): void => {
    graph.on(events, (event) => {
      const scene = stage.state.picture?.scene;
      const target = event.target === graph ? null : (event.target.data() as Target);
      if (scene && (!target || event.target.inside())) handle(scene, target, hitOf(scene, target, event));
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
    container.title = tooltipOf(scene, side, target, hit);
    stage.pointAt(target?.kind === 'node' ? at(scene.nodes, target.index).key : null);
  });
}

function hitOf(scene: Scene, target: Target | null, { position }: EventObject): Hit | null {
  if (target?.kind === 'node') {
    const part = at(scene.nodes, target.index);
    const onToggle = position.x > part.x + part.width - TOGGLE_REACH && position.y < part.y + TOGGLE_REACH;
    return { part, unfolds: part.opens || null, onToggle };
  }
  // An edge may cross a header, so boxes are found by position.
  const part = scene.boxes.findLast(
    ({ x, y, width }) => position.x >= x && position.x <= x + width && position.y >= y && position.y <= y + BOX_HEADER,
  );
  return part ? { part, unfolds: false, onToggle: position.x < part.x + TOGGLE_REACH } : null;
}

function tooltipOf(scene: Scene, side: Side, target: Target | null, hit: Hit | null): string {
  if (hit?.onToggle && hit.unfolds !== null) return hit.unfolds ? 'Unfold' : 'Fold';
  if (target?.kind === 'node') return describeNode(at(scene.nodes, target.index));
  return hit ? hit.part.title : target ? describeEdge(scene, at(scene.edges, target.index), side) : '';
}
