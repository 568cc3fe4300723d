import { blockOf, withoutKeys, type Action, type Analysis, type InstanceId } from '../../src/core/api';
import type { Filters } from '../session/view';

/** The test for one instance. A module filter is a module's address, with or without keys, and takes in the modules below it. */
export function matchesFilters(analysis: Analysis, filters: Filters): (instance: InstanceId) => boolean {
  const { model, runs, sides } = analysis;
  const { actions, modules, types, providers, only } = filters;
  const flagged = new Set([
    ...(only.includes('differences') ? analysis.divergences.flatMap((divergence) => divergence.instances) : []),
    ...(only.includes('findings') ? analysis.findings.flatMap((finding) => finding.instances) : []),
  ]);

  /** Unchanged is what no engine touches. As in a plan's own count, a data source that was merely read is not. */
  const actionsOn = (id: InstanceId): Action[] => {
    const changes = sides.map((side) => runs[side].decisions[id]!.action).filter((action) => action !== 'none');
    return changes.length > 0 || blockOf(model, id).kind !== 'resource' ? changes : ['none'];
  };

  return (id) => {
    const block = blockOf(model, id);
    const path = `${model.instances[id]!.moduleAddress}.`;
    return (
      (only.length === 0 || flagged.has(id)) &&
      (types.length === 0 || types.includes(block.type)) &&
      (providers.length === 0 || providers.includes(block.providerName)) &&
      (actions.length === 0 || actionsOn(id).some((action) => actions.includes(action))) &&
      (modules.length === 0 ||
        modules.some((module) => path.startsWith(`${module}.`) || withoutKeys(path).startsWith(`${module}.`)))
    );
  };
}
