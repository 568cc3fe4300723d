import { at, own } from '../base/collections';
import type { ValueRow } from '../diff/rows';
import type { Details } from '../privacy/details';
import type { SavedInvestigation, SavedRow } from './format';

/** What each letter says of a row. */
const FLAGS: Record<string, Partial<ValueRow>> = {
  u: { unknown: true },
  s: { sensitive: true },
  c: { changed: true },
  f: { forces: true },
  a: { member: 'added' },
  r: { member: 'removed' },
  m: { only: 'moved' },
  w: { only: 'reformatted' },
  d: { inDocument: true },
};

const FACTS = Object.entries(FLAGS).flatMap(([letter, fact]) =>
  Object.entries(fact).map(([name, value]) => ({ letter, name: name as keyof ValueRow, value })),
);

export function packRow(row: ValueRow): SavedRow {
  const { path, before, after, applied } = row;
  const flags = FACTS.reduce((all, { letter, name, value }) => (row[name] === value ? all + letter : all), '');
  if (applied !== undefined) return [path, flags, before, after, applied];
  return after === before ? [path, flags, before] : [path, flags, before, after];
}

function unpackRow([path, flags, before, after = before, applied]: SavedRow): ValueRow {
  const row: ValueRow = { path, before, after, unknown: false, sensitive: false, changed: false, forces: false };
  for (const letter of flags) Object.assign(row, own(FLAGS, letter));
  return applied === undefined ? row : { ...row, applied };
}

export function savedDetails({ model, values, sideChanges = [], sources }: SavedInvestigation): Details {
  return {
    holds: values ? 'masked' : 'none',
    valuesOf: (instance) => values?.[instance]?.map(unpackRow) ?? [],
    sideChanges: () => sideChanges.map((change) => ({ ...change, rows: change.rows.map(unpackRow) })),
    sourceOf: (instance) => sources?.[at(model.instances, instance).block] ?? null,
  };
}
