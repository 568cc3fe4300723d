import {
  at,
  loadCatalog,
  loadNames,
  MEASURED_PROVIDERS,
  measuredTypes,
  own,
  unique,
  writeFix,
} from '../../src/core/api';
import { hclWasm } from '../worker/hcl-wasm';
import type { WorkerState } from '../worker/state';
import { documentsOf } from './documents';
import type { Versions } from './versions';

export interface ArgumentHint {
  name: string;
  forces: 'yes' | 'sometimes' | 'no';
  isBlock: boolean;
}

export const playgroundQueries = {
  async sourceWithFix(_: WorkerState, { versions, hcl }: { versions: Versions; hcl: string }): Promise<string | null> {
    try {
      const [applied] = await documentsOf(versions);
      return await writeFix(versions.after, hcl, applied, hclWasm);
    } catch {
      // An error was typed meanwhile, so there is nowhere to write.
      return null;
    }
  },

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

  async typeAttributes(_: WorkerState, type: string): Promise<string[]> {
    const names = (await loadNames([type]))(type);
    return names ? [...names.computed, ...names.required, ...names.optional] : ['id'];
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
    const names = blocks.length === 0 ? (await loadNames([type]))(type) : undefined;
    const all = names
      ? [...names.required, ...names.optional, ...names.blocks]
      : unique([...inside.map((path) => at(path.split('.'), 0)), ...written]);
    return all.map((name) => {
      const isBlock = !!(names?.blocks ?? facts.blocks)?.includes(prefix + name);
      const mayForce = [...forcesReplacement, ...undecided].some((path) => `${path}.`.startsWith(`${prefix}${name}.`));
      return {
        name,
        isBlock,
        forces: !isBlock && forcesReplacement.includes(prefix + name) ? 'yes' : mayForce ? 'sometimes' : 'no',
      };
    });
  },
};
