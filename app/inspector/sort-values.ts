import type { ValueRow } from '../../src/core/api';

const FEW_UNKNOWNS = 3;
const EMPTY_VALUES = new Set([null, 'false', '0', '""', '[]', '{}']);

/**
 * What forces comes first, then what was edited. A replacement also makes every computed attribute unknown and turns
 * defaults to null, which tells the reader nothing, so those wait with the unchanged values.
 */
export function sortValues(rows: ValueRow[]): { telling: ValueRow[]; rest: ValueRow[] } {
  const isDefault = ({ before, after }: ValueRow): boolean =>
    (before === null || after === null) && EMPTY_VALUES.has(before) && EMPTY_VALUES.has(after);
  const forcing = rows.filter((row) => row.forces);
  const others = rows.filter((row) => !row.forces);
  const edited = others.filter((row) => row.changed && !row.unknown && !(forcing.length > 0 && isDefault(row)));
  const unknown = others.filter((row) => row.unknown);
  const telling = new Set([...forcing, ...edited, ...(unknown.length <= FEW_UNKNOWNS ? unknown : [])]);
  const rest = others.filter((row) => !telling.has(row));
  return { telling: [...telling], rest: rest.toSorted((a, b) => Number(b.changed) - Number(a.changed)) };
}
