/** Which instances are in the picture, and which of them matter most. */
import { at, causeGroups, shownRun, type Analysis, type InstanceId } from '../../../src/core/api';
import { matchesFilters } from '../../worker/filter';
import { presentInstances } from '../../worker/resources';
import type { Folding } from './folds';
import { cycleInstances, neighboursOf } from './links';
import { marksOf, severitiesOf } from './marks';
import type { SceneRequest } from './scene';
import { storyOf, subjectsOf } from './selection';

type Choice = Pick<SceneRequest, 'focus' | 'filters' | 'showUnchanged' | 'reveal' | 'hazards'>;

/** The instances in the picture, folded or not, in the plan's order. */
export function visibleInstances(analysis: Analysis, choice: Choice): InstanceId[] {
  const { focus, filters, showUnchanged, reveal, hazards } = choice;
  const all = presentInstances(analysis);
  const core = new Set(focus === null ? all.filter(isNotable(analysis)) : storyOf(analysis, focus));
  // A stack export alone has no change to show, only its resources.
  const fallsBack = core.size === 0 && (showUnchanged || analysis.model.plan === null);
  const everything = focus === null && (hazards !== null || filters.actions.includes('none') || fallsBack);
  const around = new Set(showUnchanged || (focus !== null && core.size === 1) ? neighboursOf(analysis, core) : []);
  const asked = new Set(reveal ? subjectsOf(analysis, reveal) : []);
  const matches = matchesFilters(analysis, filters);
  return all.filter((id) => asked.has(id) || ((everything || core.has(id) || around.has(id)) && matches(id)));
}

function isNotable(analysis: Analysis): (instance: InstanceId) => boolean {
  const runs = analysis.sides.map((side) => shownRun(analysis, side));
  const marks = marksOf(analysis);
  const severities = severitiesOf(analysis);
  const blamed = new Set(analysis.findings.flatMap((finding) => finding.causedBy));
  return (id) => {
    const { previousAddress, importing } = at(analysis.model.instances, id);
    return (
      runs.some((run) => at(run.decisions, id).action !== 'none') ||
      marks.has(id) ||
      severities.has(id) ||
      blamed.has(id) ||
      Boolean(previousAddress ?? importing)
    );
  };
}

/** The scores of `Folding.interest`. */
export const INTEREST = { pinned: 7, asked: 6, cycle: 5, outcome: 4, root: 3, warned: 2, marked: 1, none: 0 };

/** Of a selection of many, the folds around this many are opened. */
const MOST_ASKED = 3;

/** What the picture should open on: the selection, then a cycle, differences, first causes and warnings. */
export function interestOf(analysis: Analysis, { reveal, hazards }: Choice): Pick<Folding, 'pinned' | 'interest'> {
  const scores = new Uint8Array(analysis.model.instances.length);
  const raise = (instance: number, score: number): void => {
    scores[instance] = Math.max(at(scores, instance), score);
  };

  for (const id of analysis.sides.flatMap((side) => cycleInstances(analysis, side))) raise(id, INTEREST.cycle);
  for (const [id, mark] of marksOf(analysis)) raise(id, mark === 'outcome' ? INTEREST.outcome : INTEREST.marked);
  for (const [id, severity] of severitiesOf(analysis))
    raise(id, severity === 'high' ? INTEREST.warned : INTEREST.marked);
  for (const [place, { block }] of (hazards ?? []).entries()) {
    for (const id of at(analysis.model.blocks, block).instances)
      raise(id, place === 0 ? INTEREST.outcome : INTEREST.warned);
  }
  const replaced = (ids: InstanceId[]): number =>
    ids.filter((id) => at(analysis.runs[analysis.sides[0] ?? 'opentofu'].decisions, id).action === 'replace').length;
  for (const { roots, instances } of causeGroups(analysis)) {
    if (replaced(instances) > replaced(roots)) for (const root of roots) raise(root, INTEREST.root);
  }
  for (const id of reveal ? subjectsOf(analysis, reveal).slice(0, MOST_ASKED) : []) raise(id, INTEREST.asked);
  const pinned = reveal && 'instance' in reveal ? reveal.instance : null;
  if (pinned !== null) raise(pinned, INTEREST.pinned);
  return { pinned, interest: (instance) => at(scores, instance) };
}
