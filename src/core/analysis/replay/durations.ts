import { nameOf } from '../../describe/wording';
import type { Model } from '../../model/model';
import type { Intent } from '../../model/recordings';

const SHORTEST = 0.001;

export function stepIdOf(model: Model, { op, instance }: Intent): string {
  return `${op} ${nameOf(model, instance)}`;
}

/** How long each step really took, by step id. A failed one says nothing about how long success would take. */
export function measuredDurations(model: Model): Record<string, number> {
  const { opentofu, pulumi } = model.recordings;
  const durations: Record<string, number> = {};
  // The finer clock is read last.
  for (const run of opentofu?.clock === 'exact' ? [pulumi, opentofu] : [opentofu, pulumi]) {
    if (run === undefined || run.clock === 'order') continue;
    for (const operation of run.operations) {
      if (operation.end === null || operation.failed) continue;
      const seconds = Math.round((operation.end - operation.start) * 1000) / 1000;
      durations[stepIdOf(model, operation)] = Math.max(seconds, SHORTEST);
    }
  }
  return durations;
}
