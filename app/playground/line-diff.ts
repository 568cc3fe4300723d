import { Change, diff } from '@codemirror/merge';
import { diffLines } from 'diff';

const LIMITS = { scanLimit: 500 };

/** By lines first. CodeMirror goes by characters alone, and in HCL finds a match anywhere, which marks lines that stayed. */
export function lineDiff(old: string, text: string): readonly Change[] {
  const parts = diffLines(old, text, { maxEditLength: 500 });
  if (!parts) return diff(old, text, LIMITS);
  const hunks: Change[] = [];
  let [a, b] = [0, 0];
  for (const { added, removed, value } of parts) {
    const last = hunks.at(-1);
    const { fromA, fromB } =
      (added || removed) && last?.toA === a && last.toB === b ? hunks.pop()! : { fromA: a, fromB: b };
    if (!added) a += value.length;
    if (!removed) b += value.length;
    if (added || removed) hunks.push(new Change(fromA, a, fromB, b));
  }
  return hunks.flatMap(({ fromA, toA, fromB, toB }) =>
    diff(old.slice(fromA, toA), text.slice(fromB, toB), LIMITS).map(
      (inner) => new Change(fromA + inner.fromA, fromA + inner.toA, fromB + inner.fromB, fromB + inner.toB),
    ),
  );
}
