/** Compares a predicted run with the output of the engine's `graph -plan`. */
import { callsOf, orderDifferences, playedOrder, transitiveOrder, type PredictedRun } from '../scores/order';

/** Says where the two orders differ. Empty when each step waits for exactly the same steps in both. */
export function differences(run: PredictedRun, graph: string | null): string[] {
  if (graph === null) return run.cycle ? [] : ['the cycle is missed'];
  if (run.cycle) return ['a cycle is invented'];

  const stepOfNode = new Map(
    callsOf(run).map(({ id, op }) => [`${id.slice(op.length + 1)}${op === 'delete' ? ' (destroy)' : ''}`, id]),
  );
  const edges = readEdges(graph, (node) => stepOfNode.get(node) ?? node);
  const calls = [...stepOfNode.values()].filter((id) => edges.has(id));
  return orderDifferences(playedOrder(run), transitiveOrder(edges, calls));
}

/** Says which steps only one of the two runs has. */
export function stepDifferences(predicted: PredictedRun, planned: PredictedRun): string[] {
  const [ours = [], theirs = []] = [predicted, planned].map((run) => callsOf(run).map(({ id }) => id));
  return [
    ...ours.filter((id) => !theirs.includes(id)).map((id) => `${id} is invented`),
    ...theirs.filter((id) => !ours.includes(id)).map((id) => `${id} is missed`),
  ];
}

function readEdges(graph: string, rename: (node: string) => string): Map<string, string[]> {
  const edges = new Map<string, string[]>();
  const nameOf = (node = ''): string =>
    rename(node.replaceAll('\\"', '"').replace(/ \(destroy deposed \w+\)$/, ' (destroy)'));
  for (const [, from, to] of graph.matchAll(/"\[root\] (.*)" -> "\[root\] (.*)"/g)) {
    edges.set(nameOf(from), [...(edges.get(nameOf(from)) ?? []), nameOf(to)]);
  }
  return edges;
}
