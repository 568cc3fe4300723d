import { findInstances } from '../../src/core/model/lookup';
import type { InstanceId } from '../../src/core/model/model';
import type { WorkerState } from '../worker/state';

export const shellQueries = {
  instancesAt: ({ analysis }: WorkerState, address: string): InstanceId[] => findInstances(analysis.model, address),
};
