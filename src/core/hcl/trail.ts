/** Where a value came from. Trails share their parts, so passing a value on costs the same whatever it holds. */
import { at } from '../base/collections';

/**
 * How a value depends on something that it is not simply made from.
 * `selects`: a condition, a key or a count. If that is unknown, so is the value; if it changes, the value may.
 * `obscures`: if that is unknown, so is the value, as with `try` around an object. Yet it has no part in the value.
 * `guessed`: the evaluator could not work out whether it is read.
 */
export type Bearing = 'selects' | 'obscures' | 'guessed';

export type Trail =
  /** An attribute of an object, which the host has numbered. An empty path is the whole object. */
  | { kind: 'source'; object: number; path: readonly string[] }
  | { kind: 'all'; parts: readonly Trail[] }
  /** Through these locals, variables and outputs, from the reader on. With nothing behind them, they held a constant. */
  | { kind: 'via'; names: readonly string[]; behind: Trail | null }
  | { kind: 'bearing'; bearing: Bearing; behind: Trail };

export function allOf(trails: readonly (Trail | null | undefined)[]): Trail | null {
  const parts = trails.filter((trail) => !!trail);
  return parts.length > 1 ? { kind: 'all', parts } : (parts[0] ?? null);
}

export function both(one: Trail | null, other: Trail | null): Trail | null {
  return one && other && one !== other ? { kind: 'all', parts: [one, other] } : (one ?? other);
}

export function via(names: readonly string[], behind: Trail | null): Trail | null {
  return names.length && behind ? { kind: 'via', names, behind } : behind;
}

export function bearing(how: Bearing, behind: Trail | null): Trail | null {
  return behind && { kind: 'bearing', bearing: how, behind };
}

/** Enough to explain a value, and keeps a long chain of locals linear. */
const MOST_NAMES = 24;

/** Too long a route keeps its two ends. */
export function joinRoutes<Name>(outer: readonly Name[], inner: readonly Name[]): readonly Name[] {
  if (!outer.length || !inner.length) return outer.length ? outer : inner;
  const names = [...outer, ...inner];
  return names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES / 2), ...names.slice(-MOST_NAMES / 2)] : names;
}

function partsOf(trail: Trail): readonly Trail[] {
  if (trail.kind === 'all') return trail.parts;
  return trail.kind === 'source' || !trail.behind ? [] : [trail.behind];
}

/** Sums trails up from their ends, each shared part once, and without recursion. */
export function trailFolder<Sum extends object>(sum: (trail: Trail, parts: Sum[]) => Sum): (trail: Trail) => Sum {
  const sums = new WeakMap<Trail, Sum>();
  return (start) => {
    const pending = [start];
    while (pending.length) {
      const trail = at(pending, pending.length - 1);
      const height = pending.length;
      const parts = sums.has(trail) ? null : partsOf(trail);
      for (const part of parts ?? []) if (!sums.has(part)) pending.push(part);
      if (pending.length > height) continue;
      pending.pop();
      if (parts)
        sums.set(
          trail,
          sum(
            trail,
            parts.map((part) => sums.get(part)!),
          ),
        );
    }
    return sums.get(start)!;
  };
}
