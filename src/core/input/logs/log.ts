import type { Clock, LoggedOp, Progress, RunStatus } from '../../model/recordings';

export interface LoggedOperation extends Progress {
  /** An address, or a URN. */
  subject: string;
  op: LoggedOp;
  /** The id of the object that it started on. */
  oldId?: string;
  deposedKey?: string;
}

export interface LoggedError {
  subject: string | null;
  text: string;
}

/** One apply or `up`, with times in seconds from its first operation. */
export interface LoggedRun {
  clock: Clock;
  startedAt: number | null;
  duration: number;
  status: RunStatus;
  /** It shows operations ending whose starts it lacks, as when only the tail was kept. */
  startsLate: boolean;
  operations: LoggedOperation[];
  errors: LoggedError[];
}

export interface AnnouncedChange {
  subject: string;
  action: LoggedOp | 'replace';
}

export interface LoggedApply extends LoggedRun {
  /** What the log itself says is to happen: its plan, or the replacements that it begins. */
  announced: AnnouncedChange[];
}

export interface ApplyLogDocument {
  kind: 'apply-log';
  name: string;
  tool: 'OpenTofu' | 'Terraform' | null;
  /** A CI job that retries holds several. Never empty. */
  applies: LoggedApply[];
}

export interface LoggedResource {
  urn: string;
  type: string;
  /** URNs. Only previews and saved plans hold them. */
  dependencies: string[];
}

export interface LoggedPreview {
  source: 'preview' | 'saved plan';
  operations: { subject: string; op: LoggedOp }[];
  errors: LoggedError[];
}

/** Any of Pulumi's accounts of a change. `up --json` holds a preview and a run. */
export interface PulumiLogDocument {
  kind: 'pulumi-log';
  name: string;
  /** The resources that a provider manages; components and providers themselves are left out. */
  resources: LoggedResource[];
  /** What `--show-secrets` left in clear text, so that it can be hidden. */
  secrets?: string[];
  preview: LoggedPreview | null;
  up: (LoggedApply & { kept: string[] }) | null;
}

export type LogDocument = ApplyLogDocument | PulumiLogDocument;
