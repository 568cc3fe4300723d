import type { Finding } from '../findings/finding';
import type { Run, StepIndex } from '../../engines/run';
import type { InstanceId, Model } from '../../model/model';
import { at } from '../../base/collections';
import { capitalise } from '../../base/words';
import type { Entry } from './align';
import { doing } from '../../describe/replay/phrases';

/** Two steps that nothing orders, and how they fell in this run. */
export interface Race {
  /** `won`: the needed order came about by luck. `lost`: it did not, and the step failed. `harmless`: neither mattered. */
  result: 'won' | 'lost' | 'harmless';
  text: string;
  instance: InstanceId | null;
  step: StepIndex;
}

const WORST_FIRST: Race['result'][] = ['lost', 'won', 'harmless'];

/** Findings name the dependencies that look real but that nothing declares. */
function undeclaredRaces(model: Model, run: Run, entries: Entry[], findings: Finding[]): Race[] {
  const edges = findings.flatMap(({ suspectedEdges }) => suspectedEdges ?? []);
  return edges.flatMap(({ dependent, dependency }): Race[] => {
    const [index, neededIndex] = [at(run.decisions, dependent).apply, at(run.decisions, dependency).apply];
    if (index === null || neededIndex === null) return [];
    const [{ step, operation }, needed] = [at(entries, index), at(entries, neededIndex)];
    if (!operation || operation.end === null || needed.step.op !== 'create') return [];
    const [first, second] = [doing(model, needed.step), doing(model, step)];
    const race = { instance: dependent, step: index };
    if (!needed.operation?.failed && (needed.operation?.endTurn ?? Infinity) < operation.startTurn) {
      return [
        { ...race, result: 'won', text: `${capitalise(first)} ended before ${second} began, though nothing made it.` },
      ];
    }
    const early = `${capitalise(second)} began before ${first} had ended`;
    return operation.failed
      ? [{ ...race, result: 'lost', text: `${early}, and failed.` }]
      : [{ ...race, result: 'won', text: `${early}, and succeeded all the same.` }];
  });
}

/** The orders that the prediction leaves to chance, where they fell the other way. */
function reversedChances(model: Model, entries: Entry[]): Race[] {
  return entries.flatMap(({ step, operation, gates: { chance, inferred } }, index): Race[] => {
    if (!operation || !chance || chance.turn < operation.startTurn) return [];
    if (inferred && inferred.turn > operation.startTurn) return [];
    const other = doing(model, at(entries, chance.step).step);
    const text = `${capitalise(doing(model, step))} began before ${other} had ended. The prediction draws them the other way round, and says that it is chance.`;
    return [{ result: 'harmless', text, instance: step.instance, step: index }];
  });
}

export function racesOf(model: Model, run: Run, entries: Entry[], findings: Finding[]): Race[] {
  const races = [...undeclaredRaces(model, run, entries, findings), ...reversedChances(model, entries)];
  return races.sort((a, b) => WORST_FIRST.indexOf(a.result) - WORST_FIRST.indexOf(b.result));
}
