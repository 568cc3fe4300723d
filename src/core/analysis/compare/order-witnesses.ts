/**
 * Finds the steps that wait for another in one run and not in the other. It carries a bit per step along the edges,
 * a few hundred steps at a time, so that it is exact without ever holding all pairs.
 */
import type { Run, StepIndex, Wait, WaitRule } from '../../engines/run';
import { tellingRule } from '../../engines/step-graph';
import { at, remember } from '../../base/collections';

export interface Witness {
  /** Indexes in the run that keeps the order. */
  first: StepIndex;
  second: StepIndex;
  rule: WaitRule;
  isFirm: boolean;
  /** A step between the two that the other engine does not have. */
  between: StepIndex | null;
}

const WORDS = 32;
const BATCH = WORDS * 32;

/** For each node of a run, which steps of the present batch come before it, other than by chance. */
class Ancestry {
  private readonly bits: Int32Array;
  /** For each node, which of its words are in use. The others hold leftovers. */
  readonly used: Int32Array;
  private readonly offsets: Int32Array;
  private readonly waiters: Int32Array;

  constructor({ steps }: Run) {
    this.bits = new Int32Array(steps.length * WORDS);
    this.used = new Int32Array(steps.length);
    const offsets = (this.offsets = new Int32Array(steps.length + 1));
    const eachWait = (visit: (node: StepIndex, on: StepIndex) => void): void =>
      steps.forEach(({ waits }, node) =>
        waits.forEach(({ on, certainty }) => certainty !== 'chance' && visit(node, on)),
      );
    eachWait((_, on) => offsets[on + 1]!++);
    for (let node = 0; node < steps.length; node++) offsets[node + 1]! += offsets[node]!;
    const next = offsets.slice();
    const waiters = (this.waiters = new Int32Array(offsets[steps.length]!));
    eachWait((node, on) => (waiters[next[on]!++] = node));
  }

  /** Bits do not pass a node that `stops` marks. */
  fill(batch: readonly StepIndex[], stops?: Int32Array): void {
    const { bits, used } = this;
    used.fill(0);
    batch.forEach((step, bit) => this.passOn(step, bit >> 5, 1 << bit));
    for (let node = 0; node < used.length; node++) {
      if (stops && stops[node]! >= 0) continue;
      for (let words = used[node]!; words; words &= words - 1) {
        const word = lowestBit(words);
        this.passOn(node, word, bits[node * WORDS + word]!);
      }
    }
  }

  private passOn(node: StepIndex, word: number, value: number): void {
    const { bits, used, waiters } = this;
    const flag = 1 << word;
    for (let edge = this.offsets[node]!, end = this.offsets[node + 1]!; edge < end; edge++) {
      const waiter = waiters[edge]!;
      const place = waiter * WORDS + word;
      bits[place] = used[waiter]! & flag ? bits[place]! | value : value;
      used[waiter]! |= flag;
    }
  }

  has(node: StepIndex, bit: number): boolean {
    return (this.word(node, bit >> 5) & (1 << bit)) !== 0;
  }

  /** A bit that this node has here and `otherNode` lacks in `other`, or -1. */
  extraBit(node: StepIndex, other: Ancestry, otherNode: StepIndex): number {
    for (let words = this.used[node]!; words; words &= words - 1) {
      const word = lowestBit(words);
      const extra = this.bits[node * WORDS + word]! & ~other.word(otherNode, word);
      if (extra) return word * 32 + lowestBit(extra);
    }
    return -1;
  }

  private word(node: StepIndex, word: number): number {
    return this.used[node]! & (1 << word) ? this.bits[node * WORDS + word]! : 0;
  }
}

function lowestBit(value: number): number {
  return 31 - Math.clz32(value & -value);
}

/** One run, set against the other. */
export class RunOrder {
  /** For each step, the index of the one with its name in the other run, or -1 if only this one has it. */
  readonly counterparts: Int32Array;
  readonly ancestry: Ancestry;

  constructor(
    readonly run: Run,
    other: Run,
  ) {
    this.ancestry = new Ancestry(run);
    const theirs = new Map<string, StepIndex>();
    other.steps.forEach(({ op, id }, index) => op !== 'join' && theirs.set(id, index));
    this.counterparts = Int32Array.from(run.steps, ({ op, id }) => (op === 'join' ? -1 : (theirs.get(id) ?? -1)));
  }
}

/**
 * Reports one witness for each wait of `ordered` that the other run does not honour. An order that it keeps by inference
 * counts as kept, so that a gap in the inputs is not reported as a difference.
 */
export function findWitnesses(ordered: RunOrder, theirs: Ancestry, report: (witness: Witness) => void): void {
  const { run, counterparts, ancestry: nearest } = ordered;

  // In the order of the instances, so that a batch mostly stays within a module.
  const shared = run.decisions
    .flatMap(({ apply, remove }) => [apply ?? -1, remove ?? -1])
    .filter((step) => (counterparts[step] ?? -1) >= 0);
  const bitOf = new Int32Array(run.steps.length).fill(-1);
  const settled = new Set<Wait>();

  for (let offset = 0; offset < shared.length; offset += BATCH) {
    const batch = shared.slice(offset, offset + BATCH);
    batch.forEach((step, bit) => (bitOf[step] = bit));
    theirs.fill(batch.map((step) => counterparts[step]!));
    nearest.fill(batch, counterparts);
    // Many steps wait for one wide join, and the way down from it is the same for all.
    const ways = new Map<number, Way>();
    shared.forEach((second) => {
      const counterpart = counterparts[second]!;
      if (!nearest.used[second] || nearest.extraBit(second, theirs, counterpart) < 0) return;
      for (const wait of at(run.steps, second).waits) {
        if (wait.certainty === 'chance' || settled.has(wait)) continue;
        const bit = counterparts[wait.on]! >= 0 ? bitOf[wait.on]! : nearest.extraBit(wait.on, theirs, counterpart);
        if (bit < 0 || theirs.has(counterpart, bit)) continue;
        const first = at(batch, bit);
        settled.add(wait);
        const isOnTheWay = (node: StepIndex): boolean => counterparts[node]! < 0 && nearest.has(node, bit);
        const way = remember(ways, wait.on * BATCH + bit, () => follow(run, wait.on, first, isOnTheWay));
        const rule = tellingRule(tellingRule(wait.rule, way.rule), 'reference');
        report({ first, second, rule, isFirm: way.isFirm && wait.certainty === 'guaranteed', between: way.between });
      }
    });
    for (const step of batch) bitOf[step] = -1;
  }
}

type Way = Pick<Witness, 'rule' | 'isFirm' | 'between'>;

/** Walks down to `first`, by guaranteed edges where it can, and keeps the most telling reason on the way. */
function follow(run: Run, from: StepIndex, first: StepIndex, isOnTheWay: (node: StepIndex) => boolean): Way {
  const leadsThere = ({ on, certainty }: Wait): boolean => certainty !== 'chance' && (on === first || isOnTheWay(on));
  const way: Way = { rule: 'through', isFirm: true, between: null };
  for (let node = from; node !== first;) {
    const { waits, op } = at(run.steps, node);
    if (op !== 'join') way.between ??= node;
    const wait = waits.find((next) => next.certainty === 'guaranteed' && leadsThere(next)) ?? waits.find(leadsThere);
    if (!wait) break;
    way.rule = tellingRule(way.rule, wait.rule);
    way.isFirm &&= wait.certainty === 'guaranteed';
    node = wait.on;
  }
  return way;
}
