import { Store } from '../session/store';
import { centreOf, clamp, encloses, grow, type Point, type Rect, type Size } from './geometry';
import type { Scene } from './scene/scene';

/** The one pan and zoom that both panes follow. A point of the scene is at `point * zoom + pan` in a pane. */
export interface Camera {
  zoom: number;
  pan: Point;
  pane: Size;
  /** The reader has moved it, so a change of size must not frame the picture afresh. */
  moved: boolean;
}

export const SMALLEST_ZOOM = 0.05;
export const LARGEST_ZOOM = 3;
/** A small graph is enlarged no further than this. */
const LARGEST_FIT = 1.4;
const SMALLEST_STORY_ZOOM = 0.9;
const STORY_MARGIN = 8;
const USUAL_REM = 13;

/** The zoom at which the picture's text matches the page's, which is larger on a projector or by the reader's choice. */
export function readableZoom(): number {
  return Math.max(1, parseFloat(getComputedStyle(document.documentElement).fontSize) / USUAL_REM);
}

/** The part of the scene that the panes show. */
export function windowOf({ zoom, pan, pane }: Camera): Rect {
  return { x: -pan.x / zoom, y: -pan.y / zoom, width: pane.width / zoom, height: pane.height / zoom };
}

export class CameraStore extends Store<Camera> {
  constructor() {
    super({ zoom: 1, pan: { x: 0, y: 0 }, pane: { width: 0, height: 0 }, moved: false });
  }

  /** All of the picture if it is readable so, else the part around its lead. */
  openOn(scene: Scene): void {
    const lead = scene.nodes[scene.lead];
    if (!lead) return;
    const zoom = Math.max(this.fittingZoom(scene), readableZoom());
    this.set({ zoom, pan: this.panTowards(scene, centreOf(lead), zoom), moved: false });
  }

  fit(scene: Scene): void {
    const zoom = this.fittingZoom(scene);
    this.set({ zoom, pan: this.panTowards(scene, { x: 0, y: 0 }, zoom), moved: true });
  }

  centreOn(scene: Size, point: Point): void {
    this.set({ pan: this.panTowards(scene, point, this.state.zoom), moved: true });
  }

  panBy(x: number, y: number): void {
    const { pan } = this.state;
    this.set({ pan: { x: pan.x + x, y: pan.y + y }, moved: true });
  }

  zoomBy(factor: number): void {
    const { zoom, pan, pane } = this.state;
    const next = clamp(zoom * factor, SMALLEST_ZOOM, LARGEST_ZOOM);
    const around = (middle: number, offset: number): number => middle - ((middle - offset) * next) / zoom;
    this.set({ zoom: next, pan: { x: around(pane.width / 2, pan.x), y: around(pane.height / 2, pan.y) }, moved: true });
  }

  /** Pans as little as shows the rectangle, or its top left if it is too large. */
  bringIntoView(rect: Rect): void {
    const camera = this.state;
    const window = windowOf(camera);
    if (encloses(window, rect)) return;
    const wanted = grow(rect, STORY_MARGIN);
    const shift = (start: number, room: number, from: number, length: number): number =>
      Math.round((start - Math.min(from, Math.max(start, from + length - room))) * camera.zoom);
    this.panBy(
      shift(window.x, window.width, wanted.x, wanted.width),
      shift(window.y, window.height, wanted.y, wanted.height),
    );
  }

  /**
   * Shows the subject, with the whole picture or the first of its stories that fits after a little zooming out.
   * It is not the reader's own move.
   */
  showStory(scene: Scene, subject: Rect, stories: Rect[]): void {
    const { zoom, moved } = this.state;
    const zoomFor = (story: Rect): number => Math.min(zoom, this.fittingZoom(grow(story, STORY_MARGIN)));
    const whole = grow({ x: 0, y: 0, width: scene.width, height: scene.height }, -STORY_MARGIN);
    const candidates = moved ? stories : [whole, ...stories];
    const story = candidates.find((one) => zoomFor(one) >= Math.min(zoom, SMALLEST_STORY_ZOOM * readableZoom()));
    if (story && zoomFor(story) < zoom) {
      this.set({ zoom: zoomFor(story), pan: this.panTowards(scene, centreOf(story), zoomFor(story)) });
    }
    if (story) this.bringIntoView(story);
    this.bringIntoView(subject);
    this.set({ moved });
  }

  /** After a new layout, puts something where it was on the screen, so that the reader keeps their bearings. */
  holdInPlace(scene: Scene, before: Rect, after: Rect): void {
    const { zoom } = this.state;
    if (this.fittingZoom(scene) >= Math.min(zoom, readableZoom())) {
      if (zoom >= readableZoom()) this.openOn(scene);
      else this.centreOn(scene, centreOf(after));
      return;
    }
    this.panBy(Math.round((centreOf(before).x - centreOf(after).x) * zoom), Math.round((before.y - after.y) * zoom));
    this.centreOn(scene, centreOf(windowOf(this.state)));
    this.bringIntoView(after);
  }

  private fittingZoom(scene: Size): number {
    const { pane } = this.state;
    const zoom = Math.min(pane.width / scene.width, pane.height / scene.height);
    return clamp(zoom, SMALLEST_ZOOM, LARGEST_FIT * readableZoom());
  }

  /** Centres the point, but shows no more empty space than need be. */
  private panTowards(scene: Size, point: Point, zoom: number): Point {
    const { pane } = this.state;
    const along = (room: number, length: number, place: number): number =>
      Math.round(
        length * zoom <= room ? (room - length * zoom) / 2 : clamp(room / 2 - place * zoom, room - length * zoom, 0),
      );
    return { x: along(pane.width, scene.width, point.x), y: along(pane.height, scene.height, point.y) };
  }
}
