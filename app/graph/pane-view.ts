import cytoscape, { type Core } from 'cytoscape';
import type { Side } from '../../src/core/api';
import { noteDrawn, useStage } from '../stage/store';
import { usePlayback } from '../store/playback';
import { LARGEST_ZOOM, SMALLEST_ZOOM, useCamera } from './camera';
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
export function mountPane(container: HTMLElement, canvas: HTMLCanvasElement, side: Side): () => void {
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
    const [{ time }, { pointed }] = [usePlayback.getState(), useStage.getState()];
    if (scene) overlay.paint({ scene, side, lighting, time, pointed }, useCamera.getState(), theme);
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
    const { revision } = useStage.getState();
    const elements = elementsOf(scene, side, theme);
    const drawn = (): void => noteDrawn(side, revision);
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
    lighting = scene ? lightingOf(scene, side, useStage.getState().highlights?.[side] ?? null) : UNLIT;
  };
  const showPicture = (): void => {
    const { picture } = useStage.getState();
    scene = picture?.scene;
    relight();
    repaint();
    // Cytoscape's first drawing is its slowest, so each pane's gets a frame to itself.
    if (picture && !shown) afterFrames(1 + picture.panes.findIndex((pane) => pane.side === side), drawGround);
    else drawGround();
  };
  const followCamera = (): void => {
    const { zoom, pan } = useCamera.getState();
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
    const { pane } = useCamera.getState();
    if (width > 0 && (pane.width !== width || pane.height !== height)) useCamera.setState({ pane: { width, height } });
    overlay.invalidate();
    paint();
  };

  graph.on('viewport', () => {
    if (!following) useCamera.setState({ zoom: graph.zoom(), pan: { ...graph.pan() }, moved: true });
  });
  followPointer(graph, container, side);
  const resizing = new ResizeObserver(resize);
  resizing.observe(container);
  const subscriptions = [
    useCamera.subscribe(followCamera),
    usePlayback.subscribe((now, before) => now.time !== before.time && paintSoon()),
    useStage.subscribe((now, before) => {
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
