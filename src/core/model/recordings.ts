import { nameOf } from './lookup';
import type { InstanceId, Stack } from './stack';

/** What the logs and Pulumi's previews say, in terms of the model's instances. Plain JSON. */
export interface Recordings {
  opentofu?: RecordedRun;
  pulumi?: RecordedRun;
  preview?: RecordedPreview;
}

export interface RecordedRun {
  file: string;
  /** "OpenTofu", "Terraform", "Pulumi"; null when the log does not say. */
  tool: string | null;
  clock: Clock;
  /** When the first operation started, in milliseconds since 1970. */
  startedAt: number | null;
  /** Seconds from the first operation to the last sign of life. */
  duration: number;
  status: RunStatus;
  /** The beginning of the log is missing. */
  startsLate: boolean;
  /** In start order. */
  operations: RecordedOperation[];
  errors: RecordedError[];
  /** Only with no plan: the steps that the log itself announces. */
  announced?: Intent[];
  /** The instances that Pulumi examined and left as they were. */
  kept: InstanceId[];
  /** Operations on resources that the plan does not have, as `<op> <name>`. */
  unmatched: string[];
  /** The log's objects have other ids than the plan's: it is the same change, made to another deployment. */
  otherDeployment?: true;
  /** How many further applies the file holds, which are not played. */
  otherRuns?: number;
  /** The later attempts at the same change. The status is that of the last. */
  retries?: Retry[];
}

export interface Retry {
  file: string;
  /** Seconds from the first attempt's start. */
  start: number;
}

export interface Intent {
  instance: InstanceId;
  op: LoggedOp;
}

export interface RecordedOperation extends Intent, Progress {
  /** Counted from 1. Set where a step ran in several attempts, on all runs of it but the one that stands. */
  attempt?: number;
}

export interface RecordedError {
  instance: InstanceId | null;
  /** Counted from 1, where there are several. */
  attempt?: number;
  /** Masked. Empty once the values are dropped. */
  text: string;
}

/** What `pulumi preview` promises. */
export interface RecordedPreview {
  file: string;
  source: 'preview' | 'saved plan';
  /** In the preview's order. */
  operations: Intent[];
  errors: RecordedError[];
  unmatched: string[];
}

export type LoggedOp = 'create' | 'update' | 'delete' | 'read' | 'invoke';

/**
 * How well a log tells the time. `exact`: fractions of a second. `seconds`: whole ones.
 * `durations`: only how long each operation took. `order`: nothing but the sequence.
 */
export type Clock = 'exact' | 'seconds' | 'durations' | 'order';

/** `cut-off`: the log ends with neither a summary nor an error. */
export type RunStatus = 'succeeded' | 'failed' | 'cut-off';

/** When an operation ran, and how it ended. */
export interface Progress {
  start: number;
  /** Null when the log never shows its end. */
  end: number | null;
  /** Places in the log's sequence of starts and ends, which is exact even where its clock is coarse. */
  startTurn: number;
  endTurn: number | null;
  failed?: true;
  /** The human-readable log has no line for the end of a failure. */
  endEstimated?: true;
  /** The create failed, yet its object is in the state, to be replaced. */
  tainted?: true;
  /** It failed only after the provider had done its work, as on a postcondition. */
  tookEffect?: true;
}

export function stepIdOf(model: Stack, { op, instance, attempt }: Intent & { attempt?: number }): string {
  return `${op} ${nameOf(model, instance)}${attempt ? ` (attempt ${attempt})` : ''}`;
}
