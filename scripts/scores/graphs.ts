/** Checks the predicted order of one plan against the engine's own apply graph. */
import { openCase, readJson, type Inputs } from './cases';
import type { Check } from './check';
import { guaranteedOrder, orderDifferences, playedOrder, runOf, transitiveOrder, type Order } from './order';

export const GRAPH_FILE = 'expected.json';

type RecordedGraph = { cyclic: true } | { cyclic: false; waitsFor: Record<string, string[]> };

const FURTHER_FILES: Record<Inputs, string[]> = { 'all files': ['tfplan'], 'plan alone': [] };

/** The recorded graphs leave out forgets. */
function withoutForgets(order: Order): Order {
  return new Map([...order].filter(([call]) => !call.startsWith('forget ')));
}

export function checkGraph(folder: string, inputs: Inputs): Promise<Check[]> {
  return checkGraphWith(folder, FURTHER_FILES[inputs]);
}

export async function checkGraphWith(folder: string, furtherFiles: string[]): Promise<Check[]> {
  const graph = readJson<RecordedGraph>(folder, GRAPH_FILE);
  const plan = await openCase(folder, furtherFiles);
  const run = runOf((await plan.analyze()).json(), 'opentofu');
  if (graph.cyclic) return [{ measure: 'cycle', faults: run.cycle ? [] : ['the cycle is missed'] }];

  // Only the plan alone has an excuse for a wait that is merely inferred.
  const predicted = furtherFiles.length > 0 ? guaranteedOrder(run) : playedOrder(run);
  const real = transitiveOrder(new Map(Object.entries(graph.waitsFor)), Object.keys(graph.waitsFor));
  return [
    { measure: 'order', faults: orderDifferences(withoutForgets(predicted), real) },
    { measure: 'acyclic', faults: run.cycle ? ['a cycle is invented'] : [] },
  ];
}
