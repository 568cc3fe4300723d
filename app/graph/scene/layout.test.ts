import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encloses, overlaps } from '../geometry';
import { layOut } from './layout';

const FRAME = { width: 560, height: 480 };

function shapeOf(nodes, edges, boxes = []) {
  return { nodes, boxes, edges, order: [...nodes.keys()], nodeHeight: 36, columnGap: 9, rowGap: 22 };
}

/** The pairs of edges that have neither end in common, and yet run along one track. */
function mergedLines(edges, { routes }) {
  const runs = routes.flatMap((route, edge) =>
    route.slice(1).flatMap(({ x, y }, index) => {
      const before = route[index];
      return before.y === y && before.x !== x
        ? { ...edges[edge], y, left: Math.min(x, before.x), right: Math.max(x, before.x) }
        : [];
    }),
  );
  const merge = (a, b) =>
    a.from !== b.from && a.to !== b.to && Math.abs(a.y - b.y) < 4 && a.left < b.right && b.left < a.right;
  return runs.flatMap((a) => runs.filter((b) => merge(a, b)).map((b) => [a, b]));
}

test('a rank too wide for the pane wraps', async () => {
  const nodes = Array.from({ length: 13 }, () => ({ width: 120, parent: null }));
  const layout = await layOut(
    shapeOf(
      nodes,
      nodes.slice(1).map((_, index) => ({ from: 0, to: index + 1 })),
    ),
    FRAME,
  );
  expect(layout.width).toBeLessThanOrEqual(FRAME.width);
  expect(layout.height).toBeLessThanOrEqual(FRAME.height);
});

test('boxes that do not fit side by side go one under another', async () => {
  const nodes = [null, 0, 0, 0, 1, 1, 1, 1, 2, 2].map((parent) => ({ width: 160, parent }));
  const layout = await layOut(
    shapeOf(
      nodes,
      [],
      [null, null, 1].map((parent) => ({ width: 100, parent })),
    ),
    FRAME,
  );
  expect(layout.width).toBeLessThanOrEqual(FRAME.width);
  expect(layout.height).toBeLessThanOrEqual(FRAME.height);
});

test('the same shape is not laid out again', async () => {
  const shape = () => shapeOf([{ width: 90, parent: null }], []);
  expect(await layOut(shape(), FRAME)).toBe(await layOut(shape(), FRAME));
});

test('dependencies are above, nodes and edges apart, and boxes around their own nodes only', async () => {
  const parents = fc.array(fc.constantFrom(null, 0, 1, 2), { maxLength: 22 }).map((more) => [...more, 1, 2]);
  const boxes = [null, 0, null].map((parent) => ({ width: 110, parent }));
  await fc.assert(
    fc.asyncProperty(parents, fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 30 }), async (inside, pairs) => {
      const nodes = inside.map((parent, index) => ({ width: 100 + ((index * 37) % 80), parent }));
      const ends = pairs.map((pair) => pair.map((end) => end % nodes.length).sort((a, b) => a - b));
      const edges = [
        ...new Map(ends.filter(([a, b]) => a !== b).map(([from, to]) => [`${from} ${to}`, { from, to }])).values(),
      ];
      const layout = await layOut(shapeOf(nodes, edges, boxes), FRAME);

      for (const { from, to } of edges) expect(layout.nodes[from].y + 36).toBeLessThan(layout.nodes[to].y);
      expect(mergedLines(edges, layout)).toEqual([]);
      for (const [index, rect] of layout.nodes.entries()) {
        expect(layout.nodes.filter((other) => overlaps(rect, other))).toEqual([rect]);
        const around = { 0: [0], 1: [0, 1], 2: [2] }[inside[index]] ?? [];
        expect([0, 1, 2].filter((box) => overlaps(layout.boxes[box], rect))).toEqual(around);
        expect(around.every((box) => encloses(layout.boxes[box], rect))).toBe(true);
      }
    }),
    { seed: 7, numRuns: 60 },
  );
});
