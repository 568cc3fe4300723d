import cytoscape, { type Core } from 'cytoscape';
import { perObject, type Side } from '../../src/core/api';
import type { Session } from '../session/session';
import type { Overview } from '../worker/overview';
import { LARGEST_ZOOM, SMALLEST_ZOOM } from './camera';
import { elementsOf, stylesheetOf } from './elements';
import { lightingOf, UNLIT } from './lighting';
import { overlayOn } from './overlay';
import { readTheme, watchTheme } from './paint/theme';
import { followPointer } from './pointer';
import type { Scene } from './scene/scene';

/**
 * Keeps one pane drawn, outside React, and returns the way to stop. Restyling one element makes Cytoscape redraw them
 * all, so whatever changes from frame to frame is painted on a canvas above it.
 */
export function mountPane(session: Session, container: HTMLElement, canvas: HTMLCanvasElement, side: Side): () => void {
  const { camera, playback, stage } = session;
  let theme = readTheme();
  let scene: Scene | undefined;
  let lighting = UNLIT;
  let frame = 0;
  let following = false;
  let mounted = true;
  const graph = createGraph(container, stylesheetOf(theme));

  const overlay = overlayOn(canvas);

  const paint = (): void => {
    frame = 0;
    const [{ time }, { pointed }] = [playback.state, stage.state];
    if (scene) overlay.paint({ scene, side, lighting, time, pointed }, camera.state, theme);
  };
  const paintSoon = (): void => {
    frame ||= requestAnimationFrame(paint);
  };
  const repaint = (): void => {
    overlay.invalidate();
    paintSoon();
  };

  let shown = '';
  const drawGround = (): void => {
    if (!scene || !mounted) return;
    const { overview } = stage.state;
    const elements = elementsOf(scene, side, theme);
    const drawn = (): void => markDrawn(overview, side);
    const before = shown;
    shown = JSON.stringify(elements);
    if (shown === before || elements.length === 0) requestAnimationFrame(drawn);
    else graph.one('render', drawn);
    if (shown === before) return;
    graph.batch(() => {
      graph.elements().remove();
      graph.add(elements);
    });
  };
  const relight = (): void => {
    lighting = scene ? lightingOf(scene, side, stage.state.highlights?.[side] ?? null) : UNLIT;
  };
  const showPicture = (): void => {
    const { picture } = stage.state;
    scene = picture?.scene;
    relight();
    repaint();
    // Cytoscape's first drawing is its slowest, so each pane's gets a frame to itself.
    if (picture && !shown) afterFrames(1 + picture.panes.findIndex((pane) => pane.side === side), drawGround);
    else drawGround();
  };
  const followCamera = (): void => {
    const { zoom, pan } = camera.state;
    following = true;
    graph.viewport({ zoom, pan: { ...pan } });
    following = false;
    repaint();
  };
  const resize = (): void => {
    const { clientWidth: width, clientHeight: height } = container;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    graph.resize();
    const { pane } = camera.state;
    if (width > 0 && (pane.width !== width || pane.height !== height)) camera.set({ pane: { width, height } });
    overlay.invalidate();
    paint();
  };

  graph.on('viewport', () => {
    if (!following) camera.set({ zoom: graph.zoom(), pan: { ...graph.pan() }, moved: true });
  });
  followPointer(session, graph, container, side);
  const resizing = new ResizeObserver(resize);
  resizing.observe(container);
  const subscriptions = [
    camera.subscribe(followCamera),
    playback.subscribe((now, before) => now.time !== before.time && paintSoon()),
    stage.subscribe((now, before) => {
      if (now.picture !== before.picture) showPicture();
      else if (now.highlights !== before.highlights) relight();
      repaint();
    }),
    watchTheme(() => {
      theme = readTheme();
      graph.style(stylesheetOf(theme));
      drawGround();
      repaint();
    }),
  ];
  showPicture();
  followCamera();

  return () => {
    mounted = false;
    for (const unsubscribe of subscriptions) unsubscribe();
    resizing.disconnect();
    cancelAnimationFrame(frame);
    graph.destroy();
  };
}

const drawnSides = perObject<Overview, Set<Side>>(() => new Set());

/** Marks `planwalk:drawn`, for the benchmark, once all panes show a new analysis. */
function markDrawn(overview: Overview | null, side: Side): void {
  if (!overview || drawnSides(overview).has(side)) return;
  if (drawnSides(overview).add(side).size === overview.sides.length) performance.mark('planwalk:drawn');
}

function afterFrames(count: number, run: () => void): void {
  if (count > 0) requestAnimationFrame(() => afterFrames(count - 1, run));
  else setTimeout(run);
}

function createGraph(container: HTMLElement, style: cytoscape.StylesheetJson): Core {
  return cytoscape({
    container,
    style,
    layout: { name: 'preset' },
    minZoom: SMALLEST_ZOOM,
    maxZoom: LARGEST_ZOOM,
    boxSelectionEnabled: false,
    autoungrabify: true,
    autounselectify: true,
  });
}
