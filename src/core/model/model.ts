import type { Table } from '../base/collections';
import type { Change } from './change';
import type { FileNote } from './files';
import type { NameFacts } from './names';
import type { AfterState, EngineGraph, PlannedInstance, PlanSummary } from './plan';
import type { PulumiState } from './pulumi-state';
import type { Recordings } from './recordings';
import type { InstanceId, Stack } from './stack';

/**
 * All that the engines and analyses may know: a stack, a change to it, and what the given files say of that change.
 * It holds facts about values, never values, so an export can drop every value and still give the same answers.
 */
export interface Model extends Stack {
  change: Change;
  /** Null when only logs or Pulumi files were given. */
  plan: PlanSummary | null;
  /** An instance without an entry is planned to stay as it is. */
  planned: Table<InstanceId, PlannedInstance>;
  /** Absent from `resource_changes`: data sources read while planning, and resources outside `-target`. */
  unlisted: ReadonlySet<InstanceId>;
  /** By type: the paths that the plan shows to force a replacement, and those that it changes without one. */
  replacePaths: Record<string, string[]>;
  updatePaths: Record<string, string[]>;
  pulumiState: PulumiState;
  /** The output of `graph -plan`. */
  engineGraph: EngineGraph | null;
  afterState: AfterState | null;
  recordings: Recordings;
  /** Worked out on first use, since only findings ask. */
  names: () => NameFacts;
  /** The facts that an export lacks, because the program that made it did not collect them. */
  notRecorded: (keyof NameFacts)[];
  files: FileNote[];
  warnings: string[];
}
