import { perObject, type Side } from '../../src/core/api';
import type { Session } from '../session/session';
import type { Overview } from '../worker/overview';
import { lightingOf, UNLIT } from './lighting';
import { freshPainter, overlayOn } from './overlay';
import { paintGround } from './paint/pane';
import { watchTheme } from './paint/theme';
import { followPointer } from './pointer';

export interface PaneElements {
  /** Takes the gestures. */
  input: HTMLElement;
  /** The boxes and edges, which stand still. */
  ground: HTMLCanvasElement;
  /** What changes from frame to frame. */
  overlay: HTMLCanvasElement;
}

/** Keeps one pane drawn, outside React, and returns the way to stop. It asks for a frame only when something changes. */
export function mountPane(session: Session, { input, ground, overlay }: PaneElements, side: Side): () => void {
  const { camera, playback, stage } = session;
  const paintOverlay = overlayOn(overlay);
  let lighting = UNLIT;
  let frame = 0;
  let stale = { ground: true, overlay: true };

  const paint = (): void => {
    cancelAnimationFrame(frame);
    frame = 0;
    const { picture, overview, pointed, highlights } = stage.state;
    if (!picture || !overview) return;
    // A new picture can change the pane's size, and then `resize` paints it in this same frame.
    if (stale.ground && ground.height !== Math.round(input.clientHeight * devicePixelRatio)) return;
    const [{ scene }, { time }] = [picture, playback.state];
    if (stale.ground) paintGround(freshPainter(ground, camera.state), scene, side);
    if (stale.overlay) lighting = lightingOf(scene, side, highlights?.[side] ?? null);
    paintOverlay({ scene, side, lighting, time, pointed }, camera.state, stale.overlay);
    stale = { ground: false, overlay: false };
    markDrawn(overview, side);
  };
  const paintSoon = (...layers: (keyof typeof stale)[]): void => {
    for (const layer of layers) stale[layer] = true;
    frame ||= requestAnimationFrame(paint);
  };
  const resize = (): void => {
    const { clientWidth: width, clientHeight: height } = input;
    for (const canvas of [ground, overlay]) {
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
    }
    const { pane } = camera.state;
    if (width > 0 && (pane.width !== width || pane.height !== height)) camera.set({ pane: { width, height } });
    stale = { ground: true, overlay: true };
    paint();
  };

  const resizing = new ResizeObserver(resize);
  resizing.observe(input);
  const subscriptions = [
    followPointer(session, input, side),
    camera.subscribe(() => paintSoon('ground', 'overlay')),
    playback.subscribe((now, before) => now.time !== before.time && paintSoon()),
    stage.subscribe((now, before) =>
      now.picture === before.picture ? paintSoon('overlay') : paintSoon('ground', 'overlay'),
    ),
    watchTheme(() => paintSoon('ground', 'overlay')),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    resizing.disconnect();
    cancelAnimationFrame(frame);
  };
}

const drawnSides = perObject<Overview, Set<Side>>(() => new Set());

/** Marks `planwalk:drawn`, for the benchmark, after the frame in which all panes show a new analysis. */
function markDrawn(overview: Overview, side: Side): void {
  const sides = drawnSides(overview);
  if (!sides.has(side) && sides.add(side).size === (overview.isAudit ? 1 : overview.sides.length))
    setTimeout(() => performance.mark('planwalk:drawn'));
}
