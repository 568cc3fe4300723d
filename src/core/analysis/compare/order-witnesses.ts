/**
 * Finds the steps that wait for another in one run and not in the other. It carries a bit per step along the edges,
 * a few hundred steps at a time, so that it is exact without ever holding all pairs.
 */
import type { Run, StepIndex, Wait, WaitRule } from '../../engines/run';
import { tellingRule } from '../../engines/step-graph';
import { at, remember } from '../../base/collections';
import { binds } from '../order';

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

/** One run, set against the other: which steps of the present batch come before each node, other than by chance. */
export class RunOrder {
  /** For each step, the index of the one with its name in the other run, or -1 if only this one has it. */
  readonly counterparts: Int32Array;
  /** For each node, where its row of bits starts; the row at 0 is empty. All that follow a wide join share its row. */
  private readonly rowOf: Int32Array;
  /** For each step of the batch, its bit; else -1. */
  readonly bitOf: Int32Array;
  private readonly bits: Int32Array;
  private readonly offsets: Int32Array;
  private readonly awaited: number[] = [];

  constructor(
    readonly run: Run,
    other: Run,
  ) {
    const { steps } = run;
    const theirs = new Map<string, StepIndex>();
    other.steps.forEach(({ op, id }, index) => op !== 'join' && theirs.set(id, index));
    this.counterparts = Int32Array.from(steps, ({ op, id }) => (op === 'join' ? -1 : (theirs.get(id) ?? -1)));
    this.rowOf = new Int32Array(steps.length);
    this.bitOf = new Int32Array(steps.length);
    this.bits = new Int32Array((steps.length + 1) * WORDS);
    this.offsets = new Int32Array(steps.length + 1);
    steps.forEach(({ waits }, node) => {
      for (const wait of waits) if (binds(wait)) this.awaited.push(wait.on);
      this.offsets[node + 1] = this.awaited.length;
    });
  }

  /** Bits do not pass a node that `stops` marks. */
  fill(batch: readonly StepIndex[], stops?: Int32Array): void {
    const { bits, rowOf, bitOf, offsets, awaited } = this;
    bitOf.fill(-1);
    batch.forEach((step, bit) => (bitOf[step] = bit));
    for (let node = 0, spare = WORDS; node < rowOf.length; node++) {
      let row = 0;
      for (let edge = offsets[node]!; edge < offsets[node + 1]!; edge++) {
        const on = awaited[edge]!;
        if (!stops || stops[on]! < 0) row = this.union(row, rowOf[on]!, spare);
        const bit = bitOf[on]!;
        if (bit < 0 || bits[row + (bit >> 5)]! & (1 << bit)) continue;
        if (row !== spare) bits.copyWithin(spare, row, row + WORDS);
        bits[(row = spare) + (bit >> 5)]! |= 1 << bit;
      }
      rowOf[node] = row;
      if (row === spare) spare += WORDS;
    }
  }

  /** One of the two rows if it holds the other, or else `spare`, filled with both. */
  private union(row: number, other: number, spare: number): number {
    if (!row || !other || row === other) return row || other;
    const { bits } = this;
    let onlyInRow = 0;
    let onlyInOther = 0;
    for (let word = 0; word < WORDS; word++) {
      onlyInRow |= bits[row + word]! & ~bits[other + word]!;
      onlyInOther |= bits[other + word]! & ~bits[row + word]!;
      bits[spare + word] = bits[row + word]! | bits[other + word]!;
    }
    return onlyInOther ? (onlyInRow ? spare : other) : row;
  }

  has(node: StepIndex, bit: number): boolean {
    return (this.bits[this.rowOf[node]! + (bit >> 5)]! & (1 << bit)) !== 0;
  }

  /** A bit that this node has here and `otherNode` lacks in `other`, or -1. */
  extraBit(node: StepIndex, other: RunOrder, otherNode: StepIndex): number {
    const row = this.rowOf[node]!;
    for (let word = 0; row && word < WORDS; word++) {
      const extra = this.bits[row + word]! & ~other.bits[other.rowOf[otherNode]! + word]!;
      if (extra) return word * 32 + lowestBit(extra);
    }
    return -1;
  }
}

function lowestBit(value: number): number {
  return 31 - Math.clz32(value & -value);
}

/**
 * Reports one witness for each wait of `ours` that the other run does not honour. An order that it keeps by inference
 * counts as kept, so that a gap in the inputs is not reported as a difference.
 */
export function findWitnesses(ours: RunOrder, theirs: RunOrder, report: (witness: Witness) => void): void {
  const { run, counterparts } = ours;

  // In the order of the instances, so that a batch mostly stays within a module.
  const shared = run.decisions
    .flatMap(({ apply, remove }) => [apply ?? -1, remove ?? -1])
    .filter((step) => (counterparts[step] ?? -1) >= 0);
  const settled = new Set<Wait>();

  for (let offset = 0; offset < shared.length; offset += BATCH) {
    const batch = shared.slice(offset, offset + BATCH);
    theirs.fill(batch.map((step) => counterparts[step]!));
    ours.fill(batch, counterparts);
    // Many steps wait for one wide join, and the way down from it is the same for all.
    const ways = new Map<number, Way>();
    for (const second of shared) {
      const counterpart = counterparts[second]!;
      if (ours.extraBit(second, theirs, counterpart) < 0) continue;
      for (const wait of at(run.steps, second).waits) {
        if (!binds(wait) || settled.has(wait)) continue;
        const bit = counterparts[wait.on]! >= 0 ? ours.bitOf[wait.on]! : ours.extraBit(wait.on, theirs, counterpart);
        if (bit < 0 || theirs.has(counterpart, bit)) continue;
        const first = at(batch, bit);
        settled.add(wait);
        const isOnTheWay = (node: StepIndex): boolean => counterparts[node]! < 0 && ours.has(node, bit);
        const way = remember(ways, wait.on * BATCH + bit, () => follow(run, wait.on, first, isOnTheWay));
        const rule = tellingRule(tellingRule(wait.rule, way.rule), 'reference');
        report({ first, second, rule, isFirm: way.isFirm && wait.certainty === 'guaranteed', between: way.between });
      }
    }
  }
}

type Way = Pick<Witness, 'rule' | 'isFirm' | 'between'>;

/** Walks down to `first`, by guaranteed edges where it can, and keeps the most telling reason on the way. */
function follow(run: Run, from: StepIndex, first: StepIndex, isOnTheWay: (node: StepIndex) => boolean): Way {
  const leadsThere = (wait: Wait): boolean => binds(wait) && (wait.on === first || isOnTheWay(wait.on));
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
