import type { InstanceId, Side } from '../../src/core/api';
import { hazardsOf } from '../audit/report';
import type { Size } from '../graph/geometry';
import type { Scene, SceneBox, SceneRequest } from '../graph/scene/scene';
import type { Highlight } from '../graph/scene/selection';
import { endOf, isWatchable } from '../playback/pace';
import type { Session } from '../session/session';
import { Store } from '../session/store';
import { selectionOf, type Selection } from '../session/view';
import type { Connection } from '../worker/connection';
import type { Overview } from '../worker/overview';
import { frameScene, frameSelection, partsHolding } from './framing';
import type { Picture } from './queries';
import { boxesAround, trailOf, siblingKey, withFold, withSibling, type Unfolded } from './unfolding';

/** What the panes, the timeline and the exports share. */
export interface StageState {
  picture: Picture | null;
  /** Of the analysis that the picture shows. */
  overview: Overview | null;
  highlights: Record<Side, Highlight | null> | null;
  /** The key of the node under the pointer or the keyboard. */
  pointed: string | null;
  /** The last selection made outside the stage. It stays unfolded while the reader clicks around it. */
  reveal: Selection | null;
  /** What was just folded or unfolded, and where it stood. */
  anchor: SceneBox | null;
  /** The key that it has in the present picture. */
  refolded: string | null;
  error: unknown;
}

const EMPTY_STAGE: StageState = {
  picture: null,
  overview: null,
  highlights: null,
  pointed: null,
  reveal: null,
  anchor: null,
  refolded: null,
  error: null,
};

/** Keeps the picture in step with the analysis and the view, and points the camera at what changed. */
export class StageStore extends Store<StageState> {
  /** Settles when the graphs of a large plan's latest analysis are painted. All other queries wait for it. */
  firstPicture = Promise.resolve();
  /** Settles when the picture has caught up with the view. */
  updating = Promise.resolve();
  private surface: Pick<SceneRequest, 'frame' | 'fontFamily'> | null = null;
  /** What the picture and the highlights were asked with. */
  private shown = { picture: '', highlights: '', selection: null as Selection | null };
  /** The last selection made on the stage, which is in the picture already. */
  private picked: Selection | null = null;

  constructor(private readonly session: Session) {
    super(EMPTY_STAGE);
    const { view, camera } = session;
    session.events.on('unloading', () => this.reset());
    session.events.on('analysed', () => this.schedule());
    session.audit.subscribe(({ report }, before) => report !== before.report && this.schedule());
    view.subscribe(({ selection, focus, filters }, before) => {
      if (focus !== before.focus || filters !== before.filters) this.set({ reveal: null });
      if (selection && selection !== before.selection && selection !== this.picked) this.set({ reveal: selection });
      this.schedule();
    });
    camera.subscribe(({ pane, moved }, before) => {
      if (pane === before.pane || !this.state.picture) return;
      if (!moved) camera.openOn(this.state.picture.scene);
      frameSelection(camera, this.state);
    });
  }

  /** Draws nothing more until it is given a surface again. */
  reset(): void {
    this.surface = null;
    // A question put to the last plan's worker may never be answered.
    this.firstPicture = this.updating = Promise.resolve();
    this.set({ ...EMPTY_STAGE, reveal: this.session.view.state.selection });
  }

  /** What pictures are laid out for. The first is asked for once this is known. */
  setSurface(frame: Size, fontFamily: string): void {
    this.surface = { frame, fontFamily };
    this.schedule();
  }

  /** Selects something that is drawn already, so the picture stays as it is. */
  pick(selection: Selection): void {
    this.picked = selection;
    this.session.panels.makeWayForInspector();
    this.session.view.select(selection);
  }

  pickPart({ title, instances }: SceneBox): void {
    this.pick(selectionOf(title, instances));
  }

  pickStep(side: Side, step: string, instance: InstanceId, start: number): void {
    this.session.playback.seekToEvent(start);
    this.pick({ kind: 'step', side, step, instance });
  }

  pointAt(pointed: string | null): void {
    if (pointed !== this.state.pointed) this.set({ pointed });
  }

  pointAtInstance(instance: InstanceId): void {
    const { picture } = this.state;
    this.pointAt((picture && partsHolding(picture.scene, [instance])[0]?.key) ?? null);
  }

  setFold(part: SceneBox, open: boolean): void {
    const { picture, reveal } = this.state;
    // What holds a revealed resource is kept open for it, so folding that ends the reveal, and the boxes around must stay.
    const endsReveal = !open && reveal !== null && 'instance' in reveal && part.instances.includes(reveal.instance);
    const kept = picture && endsReveal ? boxesAround(picture.scene, part) : [];
    const around = Object.fromEntries(kept.map(({ key }) => [key, true]));
    this.refold(part, withFold({ ...this.session.view.state.unfolded, ...around }, part.key, open), endsReveal);
  }

  /** Shows another instance of a module, or all of them, in place of this part. What was unfolded inside it stays so. */
  openSibling(part: SceneBox, key: string): void {
    const { picture } = this.state;
    const { unfolded } = this.session.view.state;
    const deepest = picture && trailOf(picture.scene, unfolded).at(-1);
    const seen = deepest?.key.startsWith(`${part.key}/`) ? deepest : part;
    this.refold({ ...seen, key: siblingKey(seen.key, part.key, key) }, withSibling(unfolded, part.key, key), true);
  }

  /** Undoes the reader's folding and unfolding inside a box, or everywhere. */
  backTo(box: SceneBox | null): void {
    const outside = Object.entries(this.session.view.state.unfolded).filter(
      ([key]) => !key.startsWith(`${box?.key ?? ''}/`),
    );
    this.refold(box, box ? withFold(Object.fromEntries(outside), box.key, true) : {}, true);
  }

  private refold(anchor: SceneBox | null, unfolded: Unfolded, endsReveal: boolean): void {
    this.set({ anchor, reveal: endsReveal ? null : this.state.reveal });
    this.session.view.set({ unfolded });
  }

  /** One at a time, each with the latest state: a burst of changes costs two pictures at most. */
  private schedule(): void {
    const { connection, overview } = this.session.analysis.state;
    if (!connection || !this.surface) return;
    const enqueue = (draft: boolean): Promise<void> =>
      (this.updating = this.updating
        .then(() => this.update(connection, draft))
        .catch((error: unknown) => {
          if (connection === this.session.analysis.state.connection) this.set({ error });
        }));
    if (overview?.isLarge && overview !== this.state.overview) this.firstPicture = enqueue(true);
    void enqueue(false);
  }

  private async update(connection: Connection, draft: boolean): Promise<void> {
    const { analysis, audit, view, playback, camera } = this.session;
    const { overview } = analysis.state;
    const { selection, showCriticalPath, focus, filters, unfolded, showUnchanged } = view.state;
    const { reveal, anchor, picture: former, overview: pictured } = this.state;
    const isNew = overview !== pictured;
    if (!this.surface || connection !== analysis.state.connection || (draft && !isNew)) return;

    const { surface } = this;
    const hazards = audit.state.report && hazardsOf(audit.state.report);
    if (overview?.isAudit && !hazards) return;
    const request: SceneRequest = { focus, filters, unfolded, showUnchanged, reveal, hazards, ...surface };
    const lit = { selection, showCriticalPath };
    const wanted = { picture: JSON.stringify(request), highlights: JSON.stringify(lit), selection };
    const isSame = (part: 'picture' | 'highlights'): boolean => !isNew && wanted[part] === this.shown[part];
    const onlyCompletes = isSame('picture');
    const [picture, highlights] = await Promise.all([
      former && !former.draft && onlyCompletes ? former : connection.query('picture', { ...request, draft }),
      isSame('highlights') ? this.state.highlights : connection.query('highlights', lit),
    ]);
    if (connection !== analysis.state.connection || surface !== this.surface) return;

    this.set({ picture, highlights, overview, refolded: anchor?.key ?? null });
    const reframes = picture !== former && !(former && onlyCompletes && isLaidOutAlike(picture.scene, former.scene));
    if (reframes) {
      playback.setMoments(picture.moments);
      if (!former) playback.set({ realTime: playsInRealTime(picture) });
      frameScene(camera, picture.scene, former?.scene, anchor);
      if (anchor && this.state.pointed) this.pointAt(partsHolding(picture.scene, anchor.instances)[0]?.key ?? null);
      if (this.state.anchor === anchor) this.set({ anchor: null });
    }
    if ((reframes && !anchor && !camera.state.moved) || !former || selection !== this.shown.selection)
      frameSelection(camera, this.state);
    this.shown = wanted;
    // What follows a draft would compete with its painting, for this thread and for the processor.
    if (draft) await nextPaint();
  }
}

/** A hidden tab paints nothing, so this waits no longer than half a second. */
function nextPaint(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 500);
  });
}

function isLaidOutAlike(scene: Scene, other: Scene): boolean {
  const placesIn = ({ nodes }: Scene): string => nodes.map(({ key, x, y }) => `${key} ${x} ${y}`).join();
  return placesIn(scene) === placesIn(other);
}

/** A recording opens in real time unless that is too quick to follow or too long to sit through. */
function playsInRealTime({ panes, moments }: Picture): boolean {
  return panes.some(({ source }) => source === 'recorded') && isWatchable(endOf(moments));
}
