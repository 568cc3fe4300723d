import { seekToStep } from '../store/playback';
import { query } from '../store/query';
import { select, type Selection } from '../store/view';

/** Selects something, and for a finding moves the playhead to the moment when it happens. */
export function choose(selection: Selection): void {
  select(selection);
  if (selection.kind !== 'finding') return;
  void query('findingMoment', selection.id).then((moment) => moment && seekToStep(moment.side, moment.step));
}
