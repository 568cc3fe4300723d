import type { Clock, LoggedOp, RunStatus, Progress } from '../input/logs/log';
import type { InstanceId } from './model';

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
  outcome: RunStatus;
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
  strangers: string[];
  /** The log's objects have other ids than the plan's: it is the same change, made to another deployment. */
  otherDeployment?: true;
  /** How many further applies the file holds. */
  otherRuns?: number;
}

export interface Intent {
  instance: InstanceId;
  op: LoggedOp;
}

export type RecordedOperation = Intent & Progress;

export interface RecordedError {
  instance: InstanceId | null;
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
  strangers: string[];
}

function withoutErrorText<T extends { errors: RecordedError[] }>(record: T): T {
  return { ...record, errors: record.errors.map(({ instance }) => ({ instance, text: '' })) };
}

/** The same recordings without their only free text, the errors. Object ids are never recorded. */
export function withoutLoggedValues({ opentofu, pulumi, preview }: Recordings): Recordings {
  return {
    ...(opentofu && { opentofu: withoutErrorText(opentofu) }),
    ...(pulumi && { pulumi: withoutErrorText(pulumi) }),
    ...(preview && { preview: withoutErrorText(preview) }),
  };
}
