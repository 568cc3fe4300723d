import {
  at,
  blockOf,
  describeMoment,
  findInstances,
  labelOf,
  secondsAt,
  shownRun,
  type InstanceId,
  type Moment,
} from '../../src/core/api';
import type { WorkerState } from '../worker/state';

export interface PlacedMoment {
  moment: Moment;
  seconds: number | null;
  label: string;
}

export interface PinChoices {
  resource: string | null;
  moments: PlacedMoment[];
}

function place({ analysis }: WorkerState, moment: Moment): PlacedMoment {
  return { moment, seconds: secondsAt(analysis, moment), label: describeMoment(analysis, moment) };
}

function momentsOf({ analysis }: WorkerState, instance: InstanceId): Moment[] {
  return analysis.sides.flatMap((side) =>
    shownRun(analysis, side)
      .steps.filter((step) => step.instance === instance && step.start !== null)
      .flatMap(({ id }) => (['start', 'end'] as const).map((edge) => ({ side, step: id, at: edge }))),
  );
}

function addressOf({ analysis: { model } }: WorkerState, instances: InstanceId[]): string | null {
  const [first] = instances;
  if (first === undefined) return null;
  if (instances.length === 1) return labelOf(at(model.instances, first));
  const block = blockOf(model, first);
  return instances.every((id) => blockOf(model, id) === block) ? block.address : null;
}

export const notesQueries = {
  notedInstances: ({ analysis }: WorkerState, address: string): InstanceId[] => findInstances(analysis.model, address),

  placeMoments: (state: WorkerState, moments: Moment[]): PlacedMoment[] =>
    moments.map((moment) => place(state, moment)),

  /** What a note about the selection can be pinned to. */
  pinChoices(state: WorkerState, { instances, moments }: { instances: InstanceId[]; moments: Moment[] }): PinChoices {
    const steps = instances.length === 1 ? momentsOf(state, at(instances, 0)) : [];
    const distinct = new Map([...moments, ...steps].map((moment) => [JSON.stringify(moment), moment]));
    return { resource: addressOf(state, instances), moments: [...distinct.values()].map((each) => place(state, each)) };
  },
};
