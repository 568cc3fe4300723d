import {
  causeGroups,
  consequencesOf,
  explainDecision,
  perObject,
  unique,
  type Analysis,
  type InstanceId,
  type Side,
} from '../../../src/core/api';
import type { Selection } from '../../store/view';

export const causesOf = perObject((analysis: Analysis) => causeGroups(analysis));

/** The resources that a selection is about, the main ones first. */
export function subjectsOf(analysis: Analysis, selection: Selection): InstanceId[] {
  if ('instance' in selection) return [selection.instance];
  if ('instances' in selection) return selection.instances;
  const named = ({ id }: { id: string }): boolean => id === selection.id;
  const parts = {
    divergence: () => analysis.divergences.filter(named).map(({ instances }) => instances),
    finding: () => analysis.findings.filter(named).flatMap(({ instances, causedBy }) => [instances, causedBy]),
    guess: () => analysis.guesses.filter(named).flatMap(({ subjects, affects }) => [subjects, affects]),
    cause: () =>
      causesOf(analysis)
        .filter(named)
        .flatMap(({ roots, instances }) => [roots, instances]),
  };
  return unique(parts[selection.kind]().flat());
}

/** From the first cause to the instance itself. */
export function causeChain(analysis: Analysis, side: Side, instance: InstanceId): InstanceId[] {
  return unique([...explainDecision(analysis, side, instance).chain.map((link) => link.instance), instance]);
}

/** An instance with its causes and its consequences, on either engine. */
export function storyOf(analysis: Analysis, instance: InstanceId): InstanceId[] {
  return unique(
    analysis.sides.flatMap((side) => [
      ...causeChain(analysis, side, instance),
      ...consequencesOf(analysis, side, instance),
    ]),
  );
}
