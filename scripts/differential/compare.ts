/** Compares a predicted run with the engine's own graph, sharing no code with the prediction. */
import type { Run } from '../../src/core/engines/run';

type Edges = Map<string, string[]>;

/** Says where the two orders differ. Empty when each step waits for exactly the same steps in both. */
export function differences(run: Run, graph: string | null): string[] {
  if (graph === null || run.cycle)
    return (graph === null) === !!run.cycle ? [] : [run.cycle ? 'a cycle is invented' : 'the cycle is missed'];
  const names = run.steps.map(({ id, op }) =>
    op === 'join' ? id : `${id.slice(op.length + 1)}${op === 'delete' ? ' (destroy)' : ''}`,
  );
  const predicted: Edges = new Map(
    run.steps.map(({ waits }, index) => [names[index] ?? '', waits.map(({ on }) => names[on] ?? '')]),
  );
  const steps = names.filter((_, index) => run.steps[index]?.op !== 'join');
  const real = readEdges(graph);

  return steps.flatMap((step) => {
    if (!real.has(step)) return `${step} is not in the engine's graph`;
    const [ours, theirs] = [reached(predicted, step), reached(real, step)];
    return steps.flatMap((other) =>
      ours.has(other) === theirs.has(other) ? [] : `${step} ${ours.has(other) ? 'need not' : 'must'} wait for ${other}`,
    );
  });
}

function readEdges(graph: string): Edges {
  const edges: Edges = new Map();
  const nameOf = (node = ''): string => node.replace(/ \(destroy deposed \w+\)$/, ' (destroy)');
  for (const [, from, to] of graph.matchAll(/"\[root\] (.*)" -> "\[root\] (.*)"/g)) {
    edges.set(nameOf(from), [...(edges.get(nameOf(from)) ?? []), nameOf(to)]);
  }
  return edges;
}

function reached(edges: Edges, start: string): Set<string> {
  const seen = new Set(edges.get(start));
  for (const node of seen) for (const next of edges.get(node) ?? []) seen.add(next);
  return seen;
}
