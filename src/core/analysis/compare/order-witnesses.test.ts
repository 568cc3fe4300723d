import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findWitnesses, RunOrder } from './order-witnesses';

/** More steps than one batch holds. */
const SIZE = 1600;

/** A wait reaches back a few nodes, or anywhere. */
const wait = fc.tuple(fc.oneof(fc.nat(4), fc.nat(SIZE)), fc.constantFrom('guaranteed', 'inferred', 'chance'));
const nodes = fc.array(fc.tuple(fc.nat(5), fc.array(wait, { maxLength: 4 })), { minLength: SIZE, maxLength: SIZE });

function runOf(list) {
  const steps = list.map(([kind, waits], index) => ({
    id: `step ${index}`,
    op: kind ? 'create' : 'join',
    waits: (index ? waits : []).map(([back, certainty]) => ({
      on: index - 1 - (back % index),
      rule: 'reference',
      certainty,
    })),
  }));
  return { steps, decisions: steps.map((_, apply) => ({ apply, remove: null })) };
}

const binding = ({ waits }) => waits.filter(({ certainty }) => certainty !== 'chance');

test('there is one witness for each wait that the other run does not honour', () => {
  fc.assert(
    fc.property(nodes, nodes, (one, other) => {
      const [ours, theirs] = [runOf(one), runOf(other)];
      const isShared = (step) => ours.steps[step].op !== 'join' && theirs.steps[step].op !== 'join';
      const [before, nearest, expected] = [[], [], []];
      const behind = ({ on }) => (isShared(on) ? 1n << BigInt(on) : nearest[on]);
      for (const step of ours.steps.keys()) {
        before[step] = binding(theirs.steps[step]).reduce((all, { on }) => all | before[on] | (1n << BigInt(on)), 0n);
        const waits = binding(ours.steps[step]).map(behind);
        nearest[step] = waits.reduce((all, firsts) => all | firsts, 0n);
        if (isShared(step)) expected.push(...waits.filter((firsts) => firsts & ~before[step]).map(() => step));
      }

      const witnesses = [];
      findWitnesses(new RunOrder(ours, theirs), new RunOrder(theirs, ours), (found) => witnesses.push(found));
      expect(witnesses.map(({ second }) => second).toSorted((a, b) => a - b)).toEqual(expected);
      const isSound = ({ first, second }) => nearest[second] & ~before[second] & (1n << BigInt(first));
      expect(witnesses.filter((witness) => !isSound(witness))).toEqual([]);
    }),
    { seed: 12, numRuns: 4, endOnFailure: true },
  );
});
