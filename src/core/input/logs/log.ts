import type { LoggedOp, Progress, RecordedRun } from '../../model/recordings';
import type { PulumiResource } from '../formats/pulumi-state';

/** An operation, as a log names it. */
export interface LoggedStep {
  /** An address, or a URN. */
  subject: string;
  op: LoggedOp;
  /** The id of the object that it started on. */
  oldId?: string;
  deposedKey?: string;
  /** For an action: the address of the resource that it runs for. */
  trigger?: string;
}

export type LoggedOperation = LoggedStep & Progress;

export interface LoggedError {
  subject: string | null;
  /** Where it names no address: the `type.name` of the block that it quotes. */
  block?: string;
  text: string;
}

/** One apply or `up`, with times in seconds from its first operation. */
export interface LoggedRun extends Pick<RecordedRun, 'clock' | 'startedAt' | 'duration' | 'status' | 'startsLate'> {
  operations: LoggedOperation[];
  errors: LoggedError[];
  /** What the log itself says is to happen: its plan, or the replacements that it begins. */
  announced: AnnouncedChange[];
  /** The URNs that Pulumi examined and left as they were. */
  kept?: string[];
  /** Its summary counts changes, yet it prints no step. */
  isConcise?: boolean;
}

export interface AnnouncedChange {
  subject: string;
  action: LoggedOp | 'replace';
}

export interface ApplyLogDocument {
  kind: 'apply-log';
  name: string;
  tool: 'OpenTofu' | 'Terraform' | null;
  /** A CI job that retries holds several. Never empty. */
  applies: LoggedRun[];
  /** About damaged lines. Each goes on from the file's name. */
  warnings?: string[];
}

export interface LoggedResource {
  urn: string;
  type: string;
  /** Terraform's name for that type, once it has been looked up. */
  catalogType?: string;
  /** URNs. Only previews and saved plans hold them. */
  dependencies: string[];
}

export interface LoggedPreview {
  source: 'preview' | 'saved plan';
  operations: LoggedStep[];
  errors: LoggedError[];
}

/** A step with its resource's records. Those of an event have no dependencies. */
export interface PulumiStep {
  op: string;
  urn: string;
  old?: PulumiResource;
  new?: PulumiResource;
  diffReasons: string[];
  replaceReasons: string[];
}

/** What one preview or one `up` decided. */
export interface PulumiSteps {
  from: 'preview' | 'preview events' | 'up';
  steps: PulumiStep[];
  /** How many resources it leaves alone, listed or not. */
  sameCount: number | null;
  failed: boolean;
  /** Its messages name pulumi-hcl. */
  namesHcl: boolean;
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
  /** A CI job that retries holds several. */
  ups: LoggedRun[];
  warnings?: string[];
  /** The preview's, or else the first run's. A saved plan has none. */
  steps: PulumiSteps | null;
}

export type LogDocument = ApplyLogDocument | PulumiLogDocument;
