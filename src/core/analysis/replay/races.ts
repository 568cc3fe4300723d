import { at } from '../../base/collections';
import type { Step, StepIndex } from '../../engines/run';
import type { SuspectedEdge } from '../findings/finding';
import type { ReplayResult } from './replay';

/** Two steps that nothing orders, and how they fell in this run. */
export interface Race {
  /** `won`: the needed order came about by luck. `lost`: it did not, and the step failed. `harmless`: neither mattered. */
  result: 'won' | 'lost' | 'harmless';
  step: StepIndex;
  /** The step that should have come first, and whether it had ended in time. */
  needed: Step;
  inTime: boolean;
}

const WORST_FIRST: Race['result'][] = ['lost', 'won', 'harmless'];

function undeclaredRaces({ run, entries }: ReplayResult, edges: SuspectedEdge[]): Race[] {
  return edges.flatMap(({ dependent, dependency }): Race[] => {
    const [step, neededIndex] = [at(run.decisions, dependent).apply, at(run.decisions, dependency).apply];
    const [operation, needed] = [entries[step ?? -1]?.operation, entries[neededIndex ?? -1]];
    if (step === null || !operation || operation.end === null || needed?.step.op !== 'create') return [];
    const inTime = !needed.operation?.failed && (needed.operation?.endTurn ?? Infinity) < operation.startTurn;
    return [{ result: !inTime && operation.failed ? 'lost' : 'won', step, needed: needed.step, inTime }];
  });
}

/** The orders that the prediction leaves to chance, where they fell the other way. */
function reversedChances({ entries }: ReplayResult): Race[] {
  return entries.flatMap(({ operation, gates: { chance, inferred } }, step): Race[] => {
    if (!operation || !chance || chance.turn < operation.startTurn) return [];
    if (inferred && inferred.turn > operation.startTurn) return [];
    return [{ result: 'harmless', step, needed: at(entries, chance.step).step, inTime: false }];
  });
}

/** Findings name the `edges`: dependencies that look real but that nothing declares. */
export function racesOf(replay: ReplayResult, edges: SuspectedEdge[]): Race[] {
  const races = [...undeclaredRaces(replay, edges), ...reversedChances(replay)];
  return races.sort((a, b) => WORST_FIRST.indexOf(a.result) - WORST_FIRST.indexOf(b.result));
}
