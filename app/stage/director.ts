/** Keeps the stage's picture in step with the analysis and the view, and points the camera at what changed. */
import { at } from '../../src/core/api';
import { holdInPlace, openOn, showStory, useCamera, windowOf } from '../graph/camera';
import { boundsOf, overlaps, type Size } from '../graph/geometry';
import { nodesHolding } from '../graph/lighting';
import { readTheme } from '../graph/paint/theme';
import type { Scene, SceneBox, SceneRequest } from '../graph/scene/scene';
import { endOf, isWatchable } from '../playback/pace';
import { setMoments, usePlayback } from '../store/playback';
import { query } from '../store/query';
import { useSession } from '../store/session';
import { useView } from '../store/view';
import type { Picture } from './queries';
import { EMPTY_STAGE, useStage } from './store';

export interface Director {
  /** The size that pictures are laid out for. The first is asked for once this is known. */
  setFrame(frame: Size): void;
  stop(): void;
}

let pending: Promise<void> = Promise.resolve();

/** The picture, once it has caught up with the view. */
export async function settledPicture(): Promise<Picture> {
  await pending;
  const { picture } = useStage.getState();
  if (!picture) throw new Error('Nothing is drawn yet.');
  return picture;
}

export function direct(): Director {
  const { opening } = useSession.getState();
  // A question put to the last plan's worker may never be answered.
  pending = Promise.resolve();
  const fontFamily = readTheme().font;
  let frame: Size | null = null;
  let stopped = false;
  let shown = { picture: '', highlights: '', selection: useView.getState().selection };
  // Instance ids, and with them all that the stage holds, last only as long as one load.
  const isOver = (): boolean => stopped || useSession.getState().opening !== opening;

  const update = async (): Promise<void> => {
    if (!frame || isOver()) return;
    const { revision } = useSession.getState();
    const { selection, showCriticalPath, focus, filters, unfolded, showUnchanged } = useView.getState();
    const { reveal, anchor, picture: former } = useStage.getState();
    const request: SceneRequest = { focus, filters, unfolded, showUnchanged, reveal, frame, fontFamily };
    const wanted = {
      picture: JSON.stringify([revision, request]),
      highlights: JSON.stringify([revision, selection, showCriticalPath]),
      selection,
    };
    const [picture, highlights] = await Promise.all([
      former && wanted.picture === shown.picture ? former : query('picture', request),
      wanted.highlights === shown.highlights
        ? useStage.getState().highlights
        : query('highlights', { selection, showCriticalPath }),
    ]);
    if (isOver()) return;

    useStage.setState({ picture, highlights, revision, refolded: anchor?.key ?? null });
    if (picture !== former) {
      setMoments(picture.moments);
      if (!former) usePlayback.setState({ realTime: playsInRealTime(picture) });
      frameScene(picture.scene, former?.scene, anchor);
      if (useStage.getState().anchor === anchor) useStage.setState({ anchor: null });
    }
    const reframed = picture !== former && !anchor && !useCamera.getState().moved;
    if (reframed || selection !== shown.selection) showSelection();
    shown = wanted;
  };
  // One at a time, each with the latest state: a burst of changes costs two pictures at most.
  const schedule = (): void => {
    pending = pending.then(update).catch((error: unknown) => {
      if (!isOver()) useStage.setState({ error });
    });
  };

  useStage.setState({ ...EMPTY_STAGE, reveal: useView.getState().selection });
  const subscriptions = [
    useSession.subscribe((now, before) => now.revision !== before.revision && schedule()),
    useView.subscribe(({ selection, focus, filters }, before) => {
      if (focus !== before.focus || filters !== before.filters) useStage.setState({ reveal: null });
      if (selection && selection !== before.selection && selection !== useStage.getState().picked)
        useStage.setState({ reveal: selection });
      schedule();
    }),
    useCamera.subscribe(({ pane, moved }, before) => {
      const scene = useStage.getState().picture?.scene;
      if (pane === before.pane || !scene) return;
      if (!moved) openOn(scene);
      showSelection();
    }),
  ];

  return {
    setFrame(size) {
      frame = size;
      schedule();
    },
    stop() {
      stopped = true;
      for (const unsubscribe of subscriptions) unsubscribe();
      useStage.setState(EMPTY_STAGE);
    },
  };
}

/** A recording opens in real time unless that is too quick to follow or too long to sit through. */
function playsInRealTime({ panes, moments }: Picture): boolean {
  return panes.some(({ source }) => source === 'recorded') && isWatchable(endOf(moments));
}

function frameScene(scene: Scene, former: Scene | undefined, anchor: SceneBox | null): void {
  const parts = new Map([...scene.boxes, ...scene.nodes].map((part) => [part.key, part]));
  const [holder] = nodesHolding(scene, anchor?.instances ?? []);
  const landed = anchor && (parts.get(anchor.key) ?? scene.nodes[holder ?? -1]);
  if (anchor && landed) {
    holdInPlace(scene, anchor, landed);
    if (useStage.getState().pointed !== null) useStage.setState({ pointed: scene.nodes[holder ?? -1]?.key ?? null });
    return;
  }

  const camera = useCamera.getState();
  const familiar = camera.moved
    ? former?.nodes.find((node) => parts.has(node.key) && overlaps(windowOf(camera), node))
    : undefined;
  const now = familiar && parts.get(familiar.key);
  if (!familiar || !now) openOn(scene);
  else if (now.x !== familiar.x || now.y !== familiar.y || scene.nodes.length !== former?.nodes.length)
    holdInPlace(scene, familiar, now);
}

function showSelection(): void {
  const { picture, highlights } = useStage.getState();
  const shown = picture?.panes.flatMap(({ side }) => highlights?.[side] ?? []) ?? [];
  if (!picture) return;
  const rectsOf = (instances: number[]): SceneBox[] =>
    nodesHolding(picture.scene, instances).map((node) => at(picture.scene.nodes, node));
  const [subject] = rectsOf(shown.flatMap(({ subjects }) => subjects));
  const story = rectsOf(shown.flatMap(({ subjects, chain, others }) => [...subjects, ...chain, ...others]));
  const causes = rectsOf(shown.flatMap(({ chain }) => chain));
  if (subject) showStory(picture.scene, subject, [story, [subject, ...causes]].map(boundsOf));
}
