import cytoscape, { type Core } from 'cytoscape';
import type { Side } from '../../src/core/engines/run';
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
  const showScene = (): void => {
    const { picture, revision } = useStage.getState();
    scene = picture?.scene;
    if (!scene) return;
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
      if (now.picture !== before.picture) showScene();
      if (now.picture !== before.picture || now.highlights !== before.highlights) relight();
      repaint();
    }),
    watchTheme(() => {
      theme = readTheme();
      graph.style(stylesheetOf(theme));
      showScene();
      repaint();
    }),
  ];
  showScene();
  relight();
  followCamera();

  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    resizing.disconnect();
    cancelAnimationFrame(frame);
    graph.destroy();
  };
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
