import type { InstanceId } from '../model';

/** What the plan's names reveal that its references do not. Plain JSON. */
export interface NameFacts {
  /** Existing objects whose unique name would be the same after a replacement. */
  keptNames: KeptName[];
}

export interface KeptName {
  instance: InstanceId;
  argument: string;
  quote?: string;
}

export const NO_NAME_FACTS: NameFacts = { keptNames: [] };

/** The same facts with nothing in them that was copied from a value. */
export function withoutQuotedValues(names: NameFacts): NameFacts {
  return { keptNames: names.keptNames.map(({ quote: _quote, ...fact }) => fact) };
}
