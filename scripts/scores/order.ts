/** Which calls come before which. It shares no code with the engines that it checks. */
import type { JsonReport } from '../../src/core';

export type PredictedRun = JsonReport['engines'][string];
export type PredictedStep = PredictedRun['steps'][number];

/** From each call to all the calls that it waits for, directly or not. */
export type Order = Map<string, Set<string>>;

/** Paths may lead through nodes that are not calls. */
export function transitiveOrder(edges: Map<string, string[]>, calls: string[]): Order {
  const earlierCalls = (call: string): Set<string> => {
    const reached = new Set(edges.get(call));
    for (const node of reached) for (const next of edges.get(node) ?? []) reached.add(next);
    return new Set(calls.filter((other) => reached.has(other)));
  };
  return new Map(calls.map((call) => [call, earlierCalls(call)]));
}

export function runOf(report: JsonReport, engine: string): PredictedRun {
  const run = report.engines[engine];
  if (!run) throw new Error(`The report has no run of ${engine}.`);
  return run;
}

export function callsOf(run: PredictedRun): PredictedStep[] {
  return run.steps.filter(({ op }) => op !== 'join');
}

function orderBy(run: PredictedRun, waitsOf: (step: PredictedStep) => string[]): Order {
  const calls = callsOf(run).map(({ id }) => id);
  return transitiveOrder(new Map(run.steps.map((step) => [step.id, waitsOf(step)])), calls);
}

export function guaranteedOrder(run: PredictedRun): Order {
  return orderBy(run, (step) => step.waitsFor);
}

/** With the waits that are inferred or hold by chance. */
export function playedOrder(run: PredictedRun): Order {
  return orderBy(run, (step) => [...step.waitsFor, ...step.waitsByChance]);
}

export function callDifferences(predicted: string[], real: string[]): string[] {
  return [
    ...predicted.filter((call) => !real.includes(call)).map((call) => `${call} is invented`),
    ...real.filter((call) => !predicted.includes(call)).map((call) => `${call} is missed`),
  ];
}

/** Empty when both have the same calls, and each waits for the same others in both. */
export function orderDifferences(predicted: Order, real: Order): string[] {
  const shared = [...real.keys()].filter((call) => predicted.has(call));
  const wrongWaits = shared.flatMap((call) =>
    shared.flatMap((other) => {
      const waits = real.get(call)?.has(other);
      return predicted.get(call)?.has(other) === waits
        ? []
        : `${call} ${waits ? 'must' : 'need not'} wait for ${other}`;
    }),
  );
  return [...callDifferences([...predicted.keys()], [...real.keys()]), ...wrongWaits];
}
