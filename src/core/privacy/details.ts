import type { InstanceId } from '../model/stack';

/** One line of the inspector's table. Values are written as in HCL (`"text"`, `3`, `[]`); null means no value. */
export interface ValueRow {
  /** `tags.Name`, `ingress[0].from_port`. */
  path: string;
  before: string | null;
  /** Null too while it is `unknown`. */
  after: string | null;
  /** Known only after the apply. */
  unknown: boolean;
  /** Some of it is hidden, or would be if it were not revealed. */
  sensitive: boolean;
  /** It differs or is unknown. */
  changed: boolean;
  /** The plan names it as a cause of the replacement. */
  forces: boolean;
  /** From the state after the apply, for a value that was unknown. */
  applied?: string;
}

/** The HCL of one block. */
export interface SourceExcerpt {
  path: string;
  /** Of the first line, counted from 1. */
  line: number;
  text: string;
}

/** What the inspector shows and no analysis may read. */
export interface Details {
  /** `clear` can be revealed. A saved investigation holds `masked` values or `none`. */
  holds: 'clear' | 'masked' | 'none';
  valuesOf(instance: InstanceId, reveal: boolean): ValueRow[];
  /** Null when no sources were given. */
  sourceOf(instance: InstanceId, reveal: boolean): SourceExcerpt | null;
}
