import { at, type Analysis, type InstanceId } from '../../../src/core/api';
import type { Selection } from '../../store/view';
import type { Folding } from './folds';
import { marksOf, severitiesOf } from './marks';
import { INTEREST } from './outline';
import { causesOf, subjectsOf } from './subjects';

/** Of a selection of many, the folds around this many are opened. */
const MOST_ASKED = 3;

/** What the picture should open on: the selection, then a cycle, differences, first causes and warnings. */
export function interestOf(analysis: Analysis, reveal: Selection | null): Pick<Folding, 'pinned' | 'interest'> {
  const scores = new Uint8Array(analysis.model.instances.length);
  const raise = (instance: number, score: number): void => {
    scores[instance] = Math.max(at(scores, instance), score);
  };

  for (const { cycle, steps } of analysis.sides.map((side) => analysis.runs[side])) {
    for (const id of cycle?.flatMap((step) => at(steps, step).instance ?? []) ?? []) raise(id, INTEREST.cycle);
  }
  for (const [id, mark] of marksOf(analysis)) raise(id, mark === 'outcome' ? INTEREST.outcome : INTEREST.marked);
  for (const [id, severity] of severitiesOf(analysis))
    raise(id, severity === 'high' ? INTEREST.warned : INTEREST.marked);
  const replaced = (ids: InstanceId[]): number =>
    ids.filter((id) => at(analysis.runs.opentofu.decisions, id).action === 'replace').length;
  for (const { roots, instances } of causesOf(analysis)) {
    if (replaced(instances) > replaced(roots)) for (const root of roots) raise(root, INTEREST.root);
  }
  for (const id of reveal ? subjectsOf(analysis, reveal).slice(0, MOST_ASKED) : []) raise(id, INTEREST.asked);
  const pinned = reveal && 'instance' in reveal ? reveal.instance : null;
  if (pinned !== null) raise(pinned, INTEREST.pinned);
  return { pinned, interest: (instance) => at(scores, instance) };
}
