import type { Details, ValueRow } from '../privacy/details';
import { at } from '../base/collections';
import type { SavedInvestigation, SavedRow } from './format';

export function packRow({ path, before, after, applied, unknown, sensitive, changed, forces }: ValueRow): SavedRow {
  const flags = `${unknown ? 'u' : ''}${sensitive ? 's' : ''}${changed ? 'c' : ''}${forces ? 'f' : ''}`;
  if (applied !== undefined) return [path, flags, before, after, applied];
  return after === before ? [path, flags, before] : [path, flags, before, after];
}

function unpackRow([path, flags, before, after = before, applied]: SavedRow): ValueRow {
  return {
    path,
    before,
    after,
    unknown: flags.includes('u'),
    sensitive: flags.includes('s'),
    changed: flags.includes('c'),
    forces: flags.includes('f'),
    ...(applied !== undefined && { applied }),
  };
}

export function savedDetails({ model, values, sources }: SavedInvestigation): Details {
  return {
    holds: values ? 'masked' : 'none',
    valuesOf: (instance) => values?.[instance]?.map(unpackRow) ?? [],
    sourceOf: (instance) => sources?.[at(model.instances, instance).block] ?? null,
  };
}
