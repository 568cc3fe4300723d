import {
  at,
  consequencesOf,
  criticalPath,
  shownRun,
  type Analysis,
  type InstanceId,
  type Side,
} from '../../../src/core/api';
import type { ViewState } from '../../store/view';
import { causeChain, subjectsOf } from './subjects';

/** What stays lit while the rest of a pane is dimmed. */
export interface Highlight {
  /** What was selected. */
  subjects: InstanceId[];
  /** From the first cause to the subject. */
  chain: InstanceId[];
  /** What it drags along. */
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
    others: alike && !('id' in selection) ? consequencesOf(analysis, side, first) : [],
  };
}
