import { groupBy } from '../../../src/core/api';
import type { Fold } from './fold';

export type Naming = Pick<Fold, 'type' | 'provider' | 'name'>;

/** Names that, by convention, say nothing. */
const FILLER_NAMES = new Set(['this']);
/** A type that is too long by only this many characters stays whole: a cut would cost more than it saves. */
const LEEWAY = 7;
const KEPT_HEAD = 6;
const KEPT_BEFORE_DIFFERENCE = 5;

/** Shortens the labels of neighbours towards `limit` characters, but never so that two different ones read alike. */
export function shortLabels(namings: readonly Naming[], limit: number, terse: boolean): string[] {
  const names = namings.map(({ name }) => name);
  const [usual] = [...groupBy(namings, ({ provider }) => provider)]
    .filter(([provider]) => provider)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([provider]) => provider);
  const labels = namings.map((naming) => {
    const name = squeeze(naming.name, names, limit);
    const short = terse && naming.type && FILLER_NAMES.has(name) ? '' : name;
    const fits = !(terse && naming.provider === usual) && joined(naming.type, short).length <= limit;
    return joined(fits ? naming.type : shortType(naming, limit - short.length - 1), short);
  });
  const full = namings.map(({ type, name }) => joined(type, name));
  const readers = groupBy(full.keys(), (index) => labels[index]);
  return full.map((whole, index) => {
    const label = labels[index] ?? whole;
    return readers.get(label)?.every((other) => full[other] === whole) ? label : whole;
  });
}

function joined(type: string, name: string): string {
  return type && name ? `${type}.${name}` : type || name;
}

/** A type's last words say what it is; the first are shared with its relatives. */
function shortType({ type, provider }: Naming, room: number): string {
  const mode = /^(data|ephemeral)\./.exec(type)?.[0] ?? '';
  const whole = type.slice(mode.length).split('_');
  // "null_resource" and "terraform_data" mean nothing without their first word.
  const words =
    whole[0] === provider && !/^(resource|data|id)$/.test(whole.slice(1).join('_')) ? whole.slice(1) : whole;
  let first = 0;
  const excess = (): number => mode.length + words.slice(first).join('_').length - room;
  if (excess() > LEEWAY) while (words.length - first > 2 && excess() > 0) first++;
  return `${first > 0 ? `${mode.replace('.', ' ')}…` : mode}${words.slice(first).join('_') || type}`;
}

/** Keeps the start, and the stretch where it parts from the most similar of its neighbours. */
function squeeze(name: string, neighbours: readonly string[], limit: number): string {
  if (name.length <= limit) return name;
  const difference = Math.max(
    0,
    ...neighbours.filter((other) => other !== name).map((other) => sharedStart(name, other)),
  );
  const room = limit - KEPT_HEAD - 1;
  const from = Math.min(difference - KEPT_BEFORE_DIFFERENCE, name.length - room);
  if (from <= KEPT_HEAD) {
    const head = Math.max(Math.floor(limit / 2), difference + KEPT_BEFORE_DIFFERENCE);
    return `${name.slice(0, head)}…${name.slice(-Math.max(KEPT_HEAD, limit - head - 1))}`;
  }
  return `${name.slice(0, KEPT_HEAD)}…${name.slice(from, from + room)}${from + room < name.length ? '…' : ''}`;
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
