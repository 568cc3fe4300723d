/** Checks the reported differences between the engines against complete runs of both. */
import { isDeepStrictEqual } from 'node:util';
import type { JsonReport } from '../../src/core';
import { ENGINES } from './check';
import { guaranteedOrder, runOf } from './order';
import { ranInOrder, type RecordedRun, type RecordedRuns } from './recorded-run';

const addressOf = (call: string): string => call.slice(call.indexOf(' ') + 1);

function callsOnlyIn(some: RecordedRun[], others: RecordedRun[]): string[] {
  return some.flatMap(({ steps }) => Object.keys(steps)).filter((call) => !others.some(({ steps }) => call in steps));
}

function wrongOutcomes({ divergences }: JsonReport, { opentofu, 'pulumi-hcl': pulumi }: RecordedRuns): string[] {
  const real = new Set([...callsOnlyIn(opentofu, pulumi), ...callsOnlyIn(pulumi, opentofu)].map(addressOf));
  const reported = new Set(divergences.flatMap(({ kind, address = '' }) => (kind === 'outcome' ? address : [])));
  return [...new Set([...real, ...reported])]
    .filter((address) => real.has(address) !== reported.has(address))
    .map((address) => `the engines treated ${address} ${real.has(address) ? 'differently' : 'alike'}`);
}

/** The engine that is said to keep an order must have kept it, and the other must not promise it too. */
function wrongOrders(report: JsonReport, recorded: RecordedRuns): string[] {
  return report.divergences.flatMap(({ kind, steps, keptBy }) => {
    if (kind !== 'order' || !steps) return [];
    const [first, second] = steps;
    const isRight = ENGINES.every((engine) =>
      engine === keptBy
        ? recorded[engine].every((run) => ranInOrder(run, first, second))
        : !guaranteedOrder(runOf(report, engine)).get(second)?.has(first),
    );
    return isRight ? [] : `${first} before ${second} is not an order of ${keptBy} alone`;
  });
}

/** Where OpenTofu had one call open at a time, its order is no accident, so a run shows whether Pulumi's differs. */
function wrongAgreement({ divergences }: JsonReport, { opentofu, 'pulumi-hcl': pulumi }: RecordedRuns): string[] {
  const serial = opentofu.find(({ steps }) => Object.values(steps).every(([start, end]) => end === start + 1));
  if (!serial) return [];
  if (pulumi.every(({ steps }) => isDeepStrictEqual(steps, serial.steps))) {
    return divergences.length > 0 ? ['the engines ran alike'] : [];
  }
  const calls = Object.keys(serial.steps);
  const isReordered = (first: string, second: string): boolean =>
    ranInOrder(serial, first, second) === true && pulumi.some((run) => ranInOrder(run, first, second) === false);
  const differs = calls.some((first) => calls.some((second) => isReordered(first, second)));
  return differs && divergences.every(({ kind }) => kind !== 'order') ? ['a difference in order is missed'] : [];
}

export function divergenceFaults(report: JsonReport, recorded: RecordedRuns): string[] {
  return [wrongOutcomes, wrongOrders, wrongAgreement].flatMap((faultsOf) => faultsOf(report, recorded));
}
