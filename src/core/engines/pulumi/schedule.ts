import type { Decisions } from '../decision';
import { play, type Playing, type Rules, type Timetable } from '../play';
import type { PulumiContext } from './decide';
import { addFinalDeletes } from './final-deletes';
import { settleRaces } from './races';
import { continuesChain, Simulation } from './simulation';

/** The first failure cancels the run: calls in flight finish, and nothing more starts. */
export const PULUMI_RULES: Rules = { stopsOnFailure: true, keepsSlot: continuesChain };

/** The decisions as they fall in one timed run, and that run's steps. */
export function schedulePulumi(
  context: PulumiContext,
  playing: Playing,
): { decisions: Decisions; timetable: Timetable } {
  const simulation = new Simulation(context, playing);
  const decisions = simulation.register();
  settleRaces(simulation);
  addFinalDeletes(simulation, decisions);
  return { decisions, timetable: play(simulation.graph, playing, PULUMI_RULES) };
}
