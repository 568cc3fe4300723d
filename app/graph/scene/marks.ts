import type { Analysis } from '../../../src/core/analysis/analysis';
import { SEVERITIES, type Severity } from '../../../src/core/analysis/findings/finding';
import type { InstanceId } from '../../../src/core/model/model';
import { perObject } from '../../../src/core/util/collections';
import type { Mark } from './scene';

const STRONGEST_FIRST: readonly Mark[] = ['outcome', 'order', 'possible'];

/** A different fate outweighs a different order, so orders are marked only while no fate differs. */
export const marksOf = perObject(({ divergences, runs }: Analysis): Map<InstanceId, Mark> => {
  const marks = new Map<InstanceId, Mark>();
  const fatesDiffer = divergences.some(({ kind }) => kind === 'outcome');
  const witnesses = new Set(divergences.flatMap((divergence) => (divergence.kind === 'order' ? divergence.steps : [])));
  const mark = (kind: Mark): void => {
    for (const divergence of divergences) {
      if (divergence.kind === kind) for (const instance of divergence.instances) marks.set(instance, kind);
    }
  };

  mark('possible');
  if (!fatesDiffer) {
    for (const { id, instance } of runs.opentofu.steps) {
      if (instance !== null && witnesses.has(id)) marks.set(instance, 'order');
    }
  }
  mark('outcome');
  return marks;
});

export const severitiesOf = perObject(({ findings }: Analysis): Map<InstanceId, Severity> => {
  const severities = new Map<InstanceId, Severity>();
  for (const { instances, severity } of findings.toReversed()) {
    for (const instance of instances) severities.set(instance, severity);
  }
  return severities;
});

export function strongestMark(analysis: Analysis, instances: readonly InstanceId[]): Mark | null {
  return firstHeld(STRONGEST_FIRST, marksOf(analysis), instances);
}

export function worstFinding(analysis: Analysis, instances: readonly InstanceId[]): Severity | null {
  return firstHeld(SEVERITIES, severitiesOf(analysis), instances);
}

function firstHeld<T>(ranking: readonly T[], held: Map<InstanceId, T>, instances: readonly InstanceId[]): T | null {
  const present = new Set(instances.map((instance) => held.get(instance)));
  return ranking.find((value) => present.has(value)) ?? null;
}
