/**
 * Finds the steps that wait for another on one engine and not on the other. It carries a bit per step along the edges,
 * a few hundred steps at a time, so that it is exact without ever holding all pairs.
 */
import type { Certainty, Run, StepIndex, WaitRule } from '../../engines/run';
import { at } from '../../util/collections';

export interface Witness {
  /** Indexes in the run that keeps the order. */
  first: StepIndex;
  second: StepIndex;
  rule: WaitRule;
  isFirm: boolean;
}

const WORDS = 16;
const BATCH = WORDS * 32;

/** For each node of a run, which steps of the present batch come before it. */
class Ancestry {
  readonly bits: Uint32Array;
  readonly filled: Uint8Array;
  private readonly offsets: Int32Array;
  private readonly waiters: Int32Array;

  /** Bits do not pass a node that `stops` marks. */
  constructor(
    { steps }: Run,
    follows: (certainty: Certainty) => boolean,
    private readonly stops?: Int32Array,
  ) {
    this.bits = new Uint32Array(steps.length * WORDS);
    this.filled = new Uint8Array(steps.length);
    const offsets = (this.offsets = new Int32Array(steps.length + 1));
    for (const { waits } of steps) for (const { on, certainty } of waits) if (follows(certainty)) offsets[on + 1]!++;
    for (let node = 0; node < steps.length; node++) offsets[node + 1]! += offsets[node]!;
    const next = offsets.slice();
    this.waiters = new Int32Array(offsets[steps.length]!);
    steps.forEach(({ waits }, node) => {
      for (const { on, certainty } of waits) if (follows(certainty)) this.waiters[next[on]!++] = node;
    });
  }

  fill(batch: readonly StepIndex[]): void {
    const { bits, filled, offsets, waiters, stops } = this;
    bits.fill(0);
    filled.fill(0);
    batch.forEach((step, bit) => {
      for (let edge = offsets[step]!; edge < offsets[step + 1]!; edge++) {
        filled[waiters[edge]!] = 1;
        bits[waiters[edge]! * WORDS + (bit >> 5)]! |= 1 << bit;
      }
    });
    for (let node = 0; node < filled.length; node++) {
      if (!filled[node] || (stops && stops[node]! >= 0)) continue;
      for (let edge = offsets[node]!; edge < offsets[node + 1]!; edge++) {
        const waiter = waiters[edge]!;
        filled[waiter] = 1;
        for (let word = 0; word < WORDS; word++) bits[waiter * WORDS + word]! |= bits[node * WORDS + word]!;
      }
    }
  }

  has(node: StepIndex, bit: number): boolean {
    return (this.bits[node * WORDS + (bit >> 5)]! & (1 << bit)) !== 0;
  }

  /** A bit that this node has here and `otherNode` lacks in `other`, or -1. */
  extraBit(node: StepIndex, other: Ancestry, otherNode: StepIndex): number {
    for (let word = 0; this.filled[node] && word < WORDS; word++) {
      const extra = this.bits[node * WORDS + word]! & ~other.bits[otherNode * WORDS + word]!;
      if (extra) return word * 32 + 31 - Math.clz32(extra);
    }
    return -1;
  }
}

/** For each step of `run`, its index in `other`, or -1 if only `run` has it. */
export function twinsIn(run: Run, other: Run): Int32Array {
  const twins = new Int32Array(run.steps.length).fill(-1);
  run.fates.forEach((fate, id) => {
    for (const half of ['apply', 'remove'] as const) {
      const [mine, theirs] = [fate[half], at(other.fates, id)[half]];
      if (mine !== null && theirs !== null && at(run.steps, mine).op === at(other.steps, theirs).op)
        twins[mine] = theirs;
    }
  });
  return twins;
}

/** An order that `other` keeps by inference counts as kept, so that a gap in the inputs is not reported as a difference. */
export function findWitnesses(run: Run, other: Run, twins: Int32Array, report: (witness: Witness) => void): void {
  const shared = run.fates
    .flatMap(({ apply, remove }) => [apply ?? -1, remove ?? -1])
    .filter((step) => (twins[step] ?? -1) >= 0);
  if (shared.length < 2) return;
  const isLikely = (certainty: Certainty): boolean => certainty !== 'chance';
  const isFirm = (certainty: Certainty): boolean => certainty === 'guaranteed';
  const hasInferred = run.steps.some(({ waits }) => waits.some(({ certainty }) => certainty === 'inferred'));
  const views = (hasInferred ? [isFirm, isLikely] : [isFirm]).map((follows) => ({
    follows,
    nearest: new Ancestry(run, follows, twins),
  }));
  const theirs = new Ancestry(other, isLikely);
  const bitOf = new Int32Array(run.steps.length).fill(-1);

  for (let offset = 0; offset < shared.length; offset += BATCH) {
    const batch = shared.slice(offset, offset + BATCH);
    batch.forEach((step, bit) => (bitOf[step] = bit));
    theirs.fill(batch.map((step) => at(twins, step)));
    for (const { nearest } of views) nearest.fill(batch);
    for (const second of shared) {
      const twin = twins[second]!;
      const view = views.find(({ nearest }) => nearest.extraBit(second, theirs, twin) >= 0);
      for (const { on, rule, certainty } of view ? at(run.steps, second).waits : []) {
        if (!view?.follows(certainty)) continue;
        const bit = twins[on]! >= 0 ? bitOf[on]! : view.nearest.extraBit(on, theirs, twin);
        if (bit < 0 || theirs.has(twin, bit)) continue;
        const first = at(batch, bit);
        const leadsThere = (node: StepIndex): boolean =>
          node === first || (twins[node]! < 0 && view.nearest.has(node, bit));
        report({ first, second, rule: ruleOnTheWay(run, on, rule, leadsThere), isFirm: view.follows === isFirm });
      }
    }
    for (const step of batch) bitOf[step] = -1;
  }
}

function ruleOnTheWay(
  run: Run,
  start: StepIndex,
  firstRule: WaitRule,
  leadsThere: (node: StepIndex) => boolean,
): WaitRule {
  let wait: { on: StepIndex; rule: WaitRule } | undefined = { on: start, rule: firstRule };
  while (wait?.rule === 'through') wait = at(run.steps, wait.on).waits.find(({ on }) => leadsThere(on));
  return wait?.rule ?? 'reference';
}
