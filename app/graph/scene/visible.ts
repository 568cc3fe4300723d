import { at, shownRun, type Analysis, type InstanceId } from '../../../src/core/api';
import { matchesFilters } from '../../worker/filter';
import { neighboursOf } from './dependencies';
import { marksOf, severitiesOf } from './marks';
import type { SceneRequest } from './scene';
import { storyOf, subjectsOf } from './subjects';

type Choice = Pick<SceneRequest, 'focus' | 'filters' | 'showUnchanged' | 'reveal'>;

/** The instances in the picture, folded or not, in the plan's order. */
export function visibleInstances(analysis: Analysis, { focus, filters, showUnchanged, reveal }: Choice): InstanceId[] {
  const all = [...analysis.model.instances.keys()];
  const core = new Set(focus === null ? all.filter(isNotable(analysis)) : storyOf(analysis, focus));
  // A stack export alone has no change to show, only its resources.
  const fallsBack = core.size === 0 && (showUnchanged || analysis.model.plan === null);
  const everything = focus === null && (filters.actions.includes('none') || fallsBack);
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
