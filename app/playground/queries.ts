import {
  at,
  findInstances,
  loadCatalog,
  MEASURED_PROVIDERS,
  measuredTypes,
  own,
  plannedOf,
  survives,
  unique,
  writeFix,
  type Analysis,
} from '../../src/core/api';
import { hclWasm } from '../worker/hcl-wasm';
import type { WorkerState } from '../worker/state';

export interface ArgumentHint {
  name: string;
  forces: 'yes' | 'sometimes' | 'no';
  isBlock: boolean;
}

/** Almost every type has these, and the catalog lists only what forces. */
const USUAL_ARGUMENTS = ['tags'];

export const playgroundQueries = {
  sourceWithFix: (_: WorkerState, { text, hcl }: { text: string; hcl: string }): Promise<string | null> =>
    // While the text has a syntax error there is nowhere to write.
    writeFix(text, hcl, { hclWasm }).catch(() => null),

  /** A provider's types load only once its name is typed. */
  async resourceTypes(_: WorkerState, typed: string): Promise<string[]> {
    const providers = MEASURED_PROVIDERS.filter((provider) => typed.startsWith(provider));
    const types = await Promise.all(providers.map(measuredTypes));
    return [
      'terraform_data',
      ...MEASURED_PROVIDERS.filter((one) => !providers.includes(one)).map((one) => `${one}_`),
      ...types.flat(),
    ];
  },

  /** `blocks` are the nested ones around the cursor, and `written` the names that the file uses there already. */
  async typeArguments(
    _: WorkerState,
    { type, blocks, written }: { type: string; blocks: string[]; written: string[] },
  ): Promise<ArgumentHint[]> {
    const facts = own(await loadCatalog([`${type}.any`], []), type);
    if (!facts?.forcesReplacement) return [];
    const prefix = blocks.map((block) => `${block}.`).join('');
    const { forcesReplacement, undecided = [], derivedFrom = {} } = facts;
    const paths = [...forcesReplacement, ...undecided, ...Object.values(derivedFrom).flat()];
    const inside = paths.flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : []));
    const usual = blocks.length === 0 && type.startsWith('aws_') ? USUAL_ARGUMENTS : [];
    return unique([...inside.map((path) => at(path.split('.'), 0)), ...written, ...usual]).map((name) => {
      const isBlock = !!facts.blocks?.includes(prefix + name);
      const mayForce =
        isBlock ||
        inside.some(
          (path) => at(path.split('.'), 0) === name && [...forcesReplacement, ...undecided].includes(prefix + path),
        );
      return {
        name,
        isBlock,
        forces: !isBlock && forcesReplacement.includes(prefix + name) ? 'yes' : mayForce ? 'sometimes' : 'no',
      };
    });
  },

  unmetGoal: ({ analysis }: WorkerState, goal: Goal): string[] => unmetGoal(analysis, goal),
};

/** What an exercise asks for, beyond an apply that loses nothing and does not fail: that the change is still made. */
export interface Goal {
  /** Blocks that must be replaced. */
  replaces?: string[];
  /** How many objects of each block there must be at the end. */
  leaves?: Record<string, number>;
}

/** One sentence for each thing that is still wrong. It reads the same consequences as the headline. */
export function unmetGoal(
  { model, consequences, sides, runs, experiment }: Analysis,
  { replaces = [], leaves = {} }: Goal,
): string[] {
  if (experiment && !experiment.onlyPace) return ['That is only an experiment. Write it into the source.'];
  const named = (harms: { instance: number }[]): string =>
    unique(harms.map(({ instance }) => `\`${at(model.instances, instance).address}\``)).join(', ');
  const harms = sides.flatMap((side) => {
    const { blocked, failures, dataLost, missing } = consequences[side];
    const { label } = runs[side];
    if (blocked) return `${label} refuses the change.`;
    if (dataLost.length > 0) return `${label} loses the data in ${named(dataLost)}.`;
    if (failures.length > 0) return `${label} fails at ${named(failures)}.`;
    return missing.vanished.length > 0 ? `${label} leaves ${named(missing.vanished)} missing.` : [];
  });
  const kept = (address: string): number[] => findInstances(model, address).filter((id) => survives(model, id));
  const forgotten = [...model.planned.keys()].filter((id) => plannedOf(model, id).action === 'forget');
  return [
    ...harms,
    ...replaces.flatMap((address) =>
      kept(address).some((id) => plannedOf(model, id).action === 'replace')
        ? []
        : `The change must still replace \`${address}\`.`,
    ),
    ...Object.entries(leaves).flatMap(([address, count]) =>
      kept(address).length === count ? [] : `There must be ${count} of \`${address}\` at the end.`,
    ),
    ...(forgotten.length > 0 ? [`${named(forgotten.map((instance) => ({ instance })))} must stay in the state.`] : []),
  ];
}
