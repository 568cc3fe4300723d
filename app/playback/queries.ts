import { shownRun, type Side } from '../../src/core/api';
import type { WorkerState } from '../worker/state';
import { captionAt, type Caption, type CaptionRequest } from './caption';

export const playbackQueries = {
  caption({ analysis }: WorkerState, request: CaptionRequest): Caption {
    return captionAt(analysis, request);
  },

  stepSpan(
    { analysis }: WorkerState,
    args: { side: Side; step: string },
  ): { start: number | null; end: number | null } | null {
    const step = shownRun(analysis, args.side).steps.find(({ id }) => id === args.step);
    return step ? { start: step.start, end: step.end } : null;
  },
};
