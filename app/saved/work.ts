import type { SavedView, SavedWork } from '../../src/core/api';
import { ownSettings } from '../notes/slides';
import { useNotes } from '../notes/store';
import { seek, usePlayback } from '../store/playback';
import { useView } from '../store/view';

/** Whether secrets are revealed is left out on purpose: nothing opens that way. */
export function presentView(): SavedView {
  const { selection, focus, filters, unfolded, showUnchanged, showCriticalPath } = useView.getState();
  return { selection, focus, filters, unfolded, showUnchanged, showCriticalPath, time: usePlayback.getState().time };
}

export function presentWork(): SavedWork {
  return { settings: ownSettings(), notebook: useNotes.getState().notebook, view: presentView() };
}

export function restoreView({ time, ...view }: SavedView): void {
  useView.setState(view);
  seek(time);
}
