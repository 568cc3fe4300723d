import { expect, test } from 'vitest';
import { crossingsOf, elbow } from './routes';

const fan = [elbow({ x: 0, y: 0 }, 20, { x: 50, y: 40 }), elbow({ x: 0, y: 0 }, 20, { x: 100, y: 40 })];

test('the branches of a fan do not cross, and an edge that passes through it does, once', () => {
  expect(crossingsOf(fan)).toEqual([]);
  expect(crossingsOf([...fan, elbow({ x: 25, y: 0 }, 20, { x: 25, y: 40 })])).toEqual([{ x: 25, y: 20 }]);
});
