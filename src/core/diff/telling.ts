/** Which of an object's rows a reviewer needs to see. */
import { groupBy } from '../base/collections';
import { membersAround } from './literals';
import { NAMING_FIELDS } from './members';
import type { ValueRow } from './rows';

export interface Subject {
  /** The plan's action. A new object's computed attributes are all unknown, and its defaults all null. */
  action: string;
  /** The top-level arguments that the configuration sets. */
  written?: readonly string[];
  /** A path as the reader's own program has it. */
  spell?: (path: string) => string;
}

export interface Selection {
  /** The changes, and the unchanged values that tell which member of a list they are in. */
  shown: ValueRow[];
  /** The top-level attributes that are unknown only because the object is new. */
  computed: string[];
}

const BLANK = new Set([null, '""', '[]', '{}']);
const ZERO = new Set([...BLANK, 'false', '0']);
const MOST_CONTEXT = 4;

function topOf({ path }: ValueRow): string {
  return /^[^.[]*/.exec(path)?.[0] ?? path;
}

/** Providers write these interchangeably for "not set". */
export function isCosmetic(row: ValueRow, action = 'update'): boolean {
  if (row.unknown || row.only || row.inDocument || row.sensitive) return false;
  // An empty value in a list or a map is there all the same.
  if (row.path.endsWith(']') && !row.member) return false;
  const isDropped = row.after === null && (action !== 'update' || row.member === 'removed');
  return (isDropped ? ZERO : BLANK).has(row.before) && BLANK.has(row.after);
}

/** `tags_all` repeats `tags`. */
function withoutEchoes(rows: ValueRow[]): ValueRow[] {
  const keyOf = ({ path, before, after }: ValueRow): string =>
    JSON.stringify([path.replace(/^tags_all/, 'tags'), before, after]);
  const tags = new Set(rows.filter((row) => topOf(row) === 'tags').map(keyOf));
  return rows.filter((row) => topOf(row) !== 'tags_all' || !tags.has(keyOf(row)));
}

function contextOf(rows: ValueRow[], changes: ValueRow[]): ValueRow[] {
  const kept = changes.filter(({ member }) => !member);
  const inner = new Set(kept.map(({ path }) => membersAround(path).at(-1)));
  const outer = new Set(changes.flatMap(({ path, member }) => membersAround(path).slice(0, member ? -1 : undefined)));
  const moved = new Set(kept.flatMap(({ path, only }) => (only === 'moved' ? path : [])));
  const unchanged = rows.filter(({ changed, before }) => !changed && !ZERO.has(before));
  return [...groupBy(unchanged, ({ path }) => membersAround(path).at(-1))].flatMap(([member, own]) => {
    if (member === undefined || !(outer.has(member) || moved.has(member))) return [];
    const names = own.filter(({ path }) => NAMING_FIELDS.includes(path.slice(member.length + 1)));
    // A statement's name does not say whether it allows or denies.
    const isNamed = names.length > 0 && !own[0]?.inDocument;
    if (isNamed || !(inner.has(member) || moved.has(member))) return names.slice(0, 1);
    return [...new Set([...names, ...own])].slice(0, MOST_CONTEXT);
  });
}

export function selectRows(rows: ValueRow[], { action, written = [] }: Subject): Selection {
  const isNew = action !== 'update';
  const isComputed = (row: ValueRow): boolean => isNew && row.unknown && !row.forces && !written.includes(topOf(row));
  const changed = rows.filter((row) => row.changed);
  const candidates = changed.filter((row) => !isComputed(row));
  const real = candidates.filter((row) => !isCosmetic(row, action));
  // Where nothing else accounts for the update or the replacement, that does.
  const isUnexplained = action === 'update' ? real.length === 0 : !real.some(({ forces }) => forces);
  const excuses = isUnexplained ? candidates.filter(({ forces }) => forces || action === 'update') : [];
  const changes = withoutEchoes([...real, ...excuses]);
  const shown = new Set([...changes, ...contextOf(rows, changes)]);
  return { shown: rows.filter((row) => shown.has(row)), computed: [...new Set(changed.filter(isComputed).map(topOf))] };
}
