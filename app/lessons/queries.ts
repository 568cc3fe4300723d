import {
  analyze,
  at,
  DEFAULT_SETTINGS,
  findInstances,
  plannedOf,
  SIDES,
  survives,
  unique,
  type Analysis,
  type InstanceId,
  type Model,
  type Side,
} from '../../src/core/api';
import type { WorkerState } from '../worker/state';
import type { Goal } from './lesson';

function named(model: Model, harms: { instance: InstanceId }[]): string {
  return unique(harms.map(({ instance }) => `\`${at(model.instances, instance).address}\``)).join(', ');
}

/** What an engine does wrong, to follow its name. */
function harmOn({ model, consequences }: Analysis, side: Side): string | null {
  const { blocked, failures, dataLost, missing, doubt } = consequences[side];
  if (blocked || doubt === 'rejects') return 'would refuse the change';
  if (dataLost.length > 0) return `would lose the data in ${named(model, dataLost)}`;
  if (failures.length > 0) return `would fail at ${named(model, failures)}`;
  if (missing.vanished.length > 0) return `would leave ${named(model, missing.vanished)} missing`;
  return doubt === 'race' ? 'may fail, if it loses a race' : null;
}

/** Undoing the change, or dropping what is in danger, harms nothing and solves nothing. */
function evasionsIn(model: Model, { actions = {}, leaves = {} }: Goal): string[] {
  const kept = (address: string): InstanceId[] => findInstances(model, address).filter((id) => survives(model, id));
  const forgotten = [...model.planned.keys()].filter((id) => plannedOf(model, id).action === 'forget');
  return [
    ...Object.entries(actions).flatMap(([address, action]) =>
      kept(address).some((id) => plannedOf(model, id).action === action)
        ? []
        : `The change must still ${action} \`${address}\`.`,
    ),
    ...Object.entries(leaves).flatMap(([address, count]) =>
      kept(address).length === count ? [] : `There must be ${count} of \`${address}\` at the end.`,
    ),
    ...forgotten.map((instance) => `${named(model, [{ instance }])} must stay in the state.`),
  ];
}

/** A sentence for each thing that is still wrong. Only the HCL counts: no experiment, flipped guess or hidden engine. */
export function unmetGoal(model: Model, goal: Goal): string[] {
  const analysis = analyze(model, DEFAULT_SETTINGS);
  const harms = SIDES.map((side) => harmOn(analysis, side));
  const sentences =
    harms[0] && harms[0] === harms[1]
      ? [`Both engines ${harms[0]}.`]
      : SIDES.flatMap((side, index) => (harms[index] ? `${analysis.runs[side].label} ${harms[index]}.` : []));
  return [...sentences, ...evasionsIn(model, goal)];
}

export const lessonQueries = {
  unmetGoal: ({ investigation }: WorkerState, goal: Goal): string[] => unmetGoal(investigation.model, goal),
};
