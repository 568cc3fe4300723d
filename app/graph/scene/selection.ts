/** What a selection is about, and what it lights up. */
import {
  at,
  causeGroups,
  changesCausedBy,
  criticalPath,
  explainDecision,
  shownRun,
  unique,
  type Analysis,
  type InstanceId,
  type Side,
} from '../../../src/core/api';
import { instancesIn, type Selection, type ViewState } from '../../session/view';

/** The resources that a selection is about, the main ones first. */
export function subjectsOf(analysis: Analysis, selection: Selection): InstanceId[] {
  if (!('id' in selection)) return instancesIn(selection);
  const named = ({ id }: { id: string }): boolean => id === selection.id;
  const parts = {
    divergence: () => analysis.divergences.filter(named).map(({ instances }) => instances),
    finding: () => analysis.findings.filter(named).flatMap(({ instances, causedBy }) => [instances, causedBy]),
    guess: () => analysis.guesses.filter(named).flatMap(({ subjects, affects }) => [subjects, affects]),
    cause: () =>
      causeGroups(analysis)
        .filter(named)
        .flatMap(({ roots, instances }) => [roots, instances]),
  };
  return unique(parts[selection.kind]().flat());
}

/** From the first cause to the instance itself. */
function causeChain(analysis: Analysis, side: Side, instance: InstanceId): InstanceId[] {
  return unique([...explainDecision(analysis, side, instance).chain.map((link) => link.instance), instance]);
}

/** An instance with its causes and its consequences, on either engine. */
export function storyOf(analysis: Analysis, instance: InstanceId): InstanceId[] {
  return unique(
    analysis.sides.flatMap((side) => [
      ...causeChain(analysis, side, instance),
      ...changesCausedBy(analysis, side, instance),
    ]),
  );
}

/** What stays lit while the rest of a pane is dimmed. */
export interface Highlight {
  /** What was selected. */
  subjects: InstanceId[];
  /** From the first cause to the subject. */
  chain: InstanceId[];
  /** What changes because of it. */
  others: InstanceId[];
}

export type HighlightRequest = Pick<ViewState, 'selection' | 'showCriticalPath'>;

export function highlightOf(
  analysis: Analysis,
  side: Side,
  { selection, showCriticalPath }: HighlightRequest,
): Highlight | null {
  if (!selection) {
    if (!showCriticalPath) return null;
    const run = shownRun(analysis, side);
    return { subjects: [], chain: criticalPath(run).flatMap((step) => at(run.steps, step).instance ?? []), others: [] };
  }
  const subjects = subjectsOf(analysis, selection);
  const [first] = subjects;
  if (first === undefined) return null;
  // The instances of one block share a story, which the first of them tells.
  const { block } = at(analysis.model.instances, first);
  const alike = subjects.every((id) => at(analysis.model.instances, id).block === block);
  return {
    subjects,
    chain: alike ? causeChain(analysis, side, first) : [],
    others: alike && !('id' in selection) ? changesCausedBy(analysis, side, first) : [],
  };
}
