import type { Model } from '../../model/model';
import type { Assumptions } from '../assumptions';
import { play, type Playing } from '../play';
import type { Decision, Run } from '../run';
import type { ValueOracle } from '../value-oracle';
import { caveatsOf } from './caveats';
import { addFinalDeletes } from './final-deletes';
import { profileOf } from './profiles';
import { settleRaces } from './races';
import { continuesChain, Simulation } from './simulation';

function simulate(model: Model, assumptions: Assumptions, witness: ValueOracle, playing: Playing): Simulation {
  const simulation = new Simulation(model, profileOf(playing.settings.engine), assumptions, witness, playing);
  simulation.register();
  return simulation;
}

/** What Pulumi does to each instance, without the order. */
export function decidePulumi(
  model: Model,
  assumptions: Assumptions,
  witness: ValueOracle,
  playing: Playing,
): Decision[] {
  return simulate(model, assumptions, witness, playing).decisions;
}

export function runPulumi(model: Model, assumptions: Assumptions, witness: ValueOracle, playing: Playing): Run {
  const profile = profileOf(playing.settings.engine);
  const simulation = simulate(model, assumptions, witness, playing);
  settleRaces(simulation);
  addFinalDeletes(simulation);
  const { graph, decisions } = simulation;
  return {
    engine: profile.key,
    label: profile.label,
    caveats: caveatsOf(model, profile, decisions),
    // The first failure cancels the run: calls in flight finish, and nothing more starts.
    ...play(graph, decisions, playing, { stopsOnFailure: true, keepsSlot: continuesChain }),
  };
}
