import { create } from 'zustand';
import type { Side } from '../../src/core/api';
import type { SceneBox } from '../graph/scene/scene';
import type { Highlight } from '../graph/scene/selection';
import type { Selection } from '../store/view';
import type { Picture } from './queries';

/** What the panes, the timeline and the exports share. */
export interface StageState {
  picture: Picture | null;
  /** The revision of the analysis that the picture shows. */
  revision: number;
  highlights: Record<Side, Highlight | null> | null;
  /** The key of the node under the pointer or the keyboard. */
  pointed: string | null;
  /** The last selection made outside the stage. It stays unfolded while the reader clicks around it. */
  reveal: Selection | null;
  /** The last selection made on the stage, which is in the picture already. */
  picked: Selection | null;
  /** What was just folded or unfolded, and where it stood. */
  anchor: SceneBox | null;
  /** The key that it has in the present picture. */
  refolded: string | null;
  error: unknown;
}

export const EMPTY_STAGE: StageState = {
  picture: null,
  revision: 0,
  highlights: null,
  pointed: null,
  reveal: null,
  picked: null,
  anchor: null,
  refolded: null,
  error: null,
};

export const useStage = create<StageState>(() => EMPTY_STAGE);

const drawnRevisions = new Map<Side, number>();

/** Marks `planwalk:drawn`, for the benchmark, once all panes show a new analysis. */
export function noteDrawn(side: Side, revision: number): void {
  if (drawnRevisions.get(side) === revision) return;
  drawnRevisions.set(side, revision);
  const panes = useStage.getState().picture?.panes ?? [];
  if (panes.every((pane) => drawnRevisions.get(pane.side) === revision)) performance.mark('planwalk:drawn');
}
