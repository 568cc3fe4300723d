import { Assumptions } from '../engines/assumptions';
import { createTimer } from '../engines/durations';
import { KNOWN } from '../engines/confidence';
import { runOpenTofu } from '../engines/opentofu';
import { decideUpdates } from '../engines/opentofu/decide';
import type { Playing } from '../engines/play';
import { runPulumi } from '../engines/pulumi';
import { SIDES, type EngineKey, type Run } from '../engines/run';
import type { Model } from '../model/model';
import { measuredDurations } from './replay/durations';
import type { Settings } from '../model/settings';
import type { Prediction } from './analysis';
import { replan } from './replan';

export function playingOf(model: Model, settings: Settings): Playing {
  return { settings, timeOf: createTimer(model, settings.durations, measuredDurations(model)) };
}

/** Runs both engines. The guesses that they make are left in `assumptions`. */
export function predict(real: Model, settings: Settings, assumptions = new Assumptions(settings.guesses)): Prediction {
  if (!real.plan) {
    const runs = { opentofu: idleRun(real, 'opentofu', 'OpenTofu'), pulumi: idleRun(real, settings.engine, 'Pulumi') };
    return { model: real, settings, sides: [], runs };
  }
  const model = replan(real, settings, assumptions);
  const playing = playingOf(real, settings);
  const updates = decideUpdates(model, assumptions);
  const runs = {
    opentofu: runOpenTofu(model, assumptions, updates, playing),
    pulumi: runPulumi(model, assumptions, updates.oracle, playing),
  };
  // A state proves what the real plan did, and only suggests what another would.
  for (const decision of model === real ? [] : [...runs.opentofu.decisions, ...runs.pulumi.decisions]) {
    if (decision.basis === 'observed') decision.basis = 'assumed';
  }
  return { model, settings, sides: [...SIDES], runs };
}

function idleRun(model: Model, engine: EngineKey, label: string): Run {
  const decisions = model.instances.map(() => ({
    action: 'none' as const,
    createFirst: false,
    reasons: [],
    ...KNOWN,
    apply: null,
    remove: null,
  }));
  return { engine, label, recorded: false, steps: [], decisions, cycle: null, duration: 0, caveats: [] };
}
