import type { Decisions } from '../decision';
import { play, type Playing, type Timetable } from '../play';
import type { PulumiContext } from './decide';
import { addFinalDeletes } from './final-deletes';
import { settleRaces } from './races';
import { continuesChain, Simulation } from './simulation';

/** The decisions as they fall in one timed run, and that run's steps. */
export function schedulePulumi(
  context: PulumiContext,
  playing: Playing,
): { decisions: Decisions; timetable: Timetable } {
  const simulation = new Simulation(context, playing);
  const decisions = simulation.register();
  settleRaces(simulation);
  addFinalDeletes(simulation, decisions);
  // The first failure cancels the run: calls in flight finish, and nothing more starts.
  return { decisions, timetable: play(simulation.graph, playing, { stopsOnFailure: true, keepsSlot: continuesChain }) };
}
