import { auditQueries } from '../audit/queries';
import { inspectorQueries } from '../inspector/queries';
import { stageQueries } from '../stage/queries';
import { listQueries } from '../lists/queries';
import { exportQueries } from '../export/queries';
import { notesQueries } from '../notes/queries';
import { playbackQueries } from '../playback/queries';
import { lessonQueries } from '../lessons/queries';
import { playgroundQueries } from '../playground/queries';
import { replayQueries } from '../replay/queries';
import { reviewQueries } from '../review/queries';
import { savedQueries } from '../saved/queries';
import { shellQueries } from '../shell/queries';
import type { WorkerState } from './state';

/** Every question that the page can ask the worker: `(state, args) => result`, which may be async. */
export const QUERIES = {
  ...shellQueries,
  ...listQueries,
  ...inspectorQueries,
  ...playbackQueries,
  ...stageQueries,
  ...replayQueries,
  ...reviewQueries,
  ...notesQueries,
  ...savedQueries,
  ...exportQueries,
  ...auditQueries,
  ...playgroundQueries,
  ...lessonQueries,
} satisfies Record<string, (state: WorkerState, args: never) => unknown>;

type Queries = typeof QUERIES;
export type QueryName = keyof Queries;
/** Empty for a query that takes only the state. */
export type QueryArgs<Name extends QueryName> =
  Parameters<Queries[Name]> extends [unknown?, ...infer Rest] ? Rest : never;
export type QueryResult<Name extends QueryName> = Awaited<ReturnType<Queries[Name]>>;
