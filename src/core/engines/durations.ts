import { own } from '../base/collections';
import { traitsOf } from '../catalog/traits';
import { blockOf } from '../model/lookup';
import type { Model } from '../model/model';
import { stepIdOf } from '../model/recordings';
import type { Step } from './run';

/** Where nothing is known, a step still needs a length to be drawn with. */
const DEFAULT_SECONDS = { create: 3, update: 2, delete: 2 };

/** What the type's traits say. Undefined where there is only the default, which no sentence may quote. */
export function usualSeconds(model: Model, { op, instance }: Step): number | undefined {
  if (instance === null || (op !== 'create' && op !== 'update' && op !== 'delete')) return undefined;
  return traitsOf(model.catalog, blockOf(model, instance).type).seconds?.[op];
}

export function hasOwnDuration(model: Model, step: Step): boolean {
  return step.timing !== 'estimated' || usualSeconds(model, step) !== undefined;
}

function estimate(model: Model, step: Step): number {
  const { op, instance } = step;
  if (op === 'join' || instance === null) return 0;
  if (op !== 'create' && op !== 'update' && op !== 'delete') return 1;
  const isLocal = traitsOf(model.catalog, blockOf(model, instance).type).local;
  return usualSeconds(model, step) ?? (isLocal ? 1 : DEFAULT_SECONDS[op]);
}

export interface Timing {
  seconds: number;
  timing: Step['timing'];
}

/** The reader's figure for a step, else a log's, else an estimate. */
export function createTimer(model: Model, given: Record<string, number>): (step: Step) => Timing {
  const sources = (
    [
      [given, 'given'],
      [measuredDurations(model), 'measured'],
    ] as const
  ).filter(([figures]) => Object.keys(figures).length);
  return (step) => {
    for (const [figures, timing] of sources) {
      const seconds = own(figures, step.id);
      if (seconds !== undefined) return { seconds, timing };
    }
    return { seconds: estimate(model, step), timing: 'estimated' };
  };
}

const SHORTEST = 0.001;

/** How long each step really took, by step id. A failed one says nothing about how long success would take. */
function measuredDurations(model: Model): Record<string, number> {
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
