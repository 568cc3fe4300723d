import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reach } from '../base/graph';
import { precedes } from './order';

test('the search agrees with a plain walk, also through wide joins', () => {
  const waits = fc.array(fc.tuple(fc.nat(), fc.boolean()), { maxLength: 2 });
  const wide = fc.array(fc.tuple(fc.nat(), fc.boolean()), { minLength: 33, maxLength: 40 });
  const lists = fc.array(fc.oneof({ arbitrary: waits, weight: 5 }, wide), { minLength: 30, maxLength: 50 });
  fc.assert(
    fc.property(lists, (all) => {
      const steps = all.map((list, index) => ({
        start: null,
        end: null,
        waits: (index ? list : []).map(([on, sure]) => ({
          on: on % index,
          rule: 'reference',
          certainty: sure ? 'guaranteed' : 'chance',
        })),
      }));
      const run = { steps };
      const surelyAfter = (step) =>
        steps[step].waits.flatMap(({ on, certainty }) => (certainty === 'chance' ? [] : on));
      for (const second of steps.keys()) {
        const walked = [...reach([second], surelyAfter)].filter((step) => step !== second);
        const searched = [...steps.keys()].filter((first) => precedes(run, first, second));
        expect(searched).toEqual(walked.toSorted((a, b) => a - b));
      }
    }),
    { seed: 6, numRuns: 15 },
  );
});
