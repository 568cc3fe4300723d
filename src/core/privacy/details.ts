import type { ValueRow } from '../diff/rows';
import type { InstanceId } from '../model/stack';

/** What a plan lists beside the steps of its apply. */
export interface SideChange {
  /** `drift` is what the refresh found, and an `import` has the id or identity for its rows. */
  kind: 'output' | 'drift' | 'import';
  /** An output's name, or a resource's address. */
  name: string;
  action: 'create' | 'update' | 'delete';
  rows: ValueRow[];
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
  sideChanges(reveal: boolean): SideChange[];
  /** Null when no sources were given. */
  sourceOf(instance: InstanceId, reveal: boolean): SourceExcerpt | null;
}
