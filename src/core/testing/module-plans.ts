/** Plans of configurations with modules, sketched with keyed addresses and the `configuration` that plan JSON would have. */
import { hclWasm } from '../../cli/hcl-wasm';
import { withoutKeys } from '../base/address';
import { at } from '../base/collections';
import { analyze, type Analysis } from '../describe/analysis';
import type { ModuleJson } from '../input/plan-json';
import { readFiles } from '../input/read';
import { openInvestigation } from '../investigation';
import { nameOf } from '../model/lookup';
import type { Model } from '../model/model';
import { DEFAULT_SETTINGS, type Settings, type Side } from '../model/settings';
import type { Catalog } from '../model/type-facts';
import { sketchedPlan, type Sketch } from './sketches';

const CATALOG: Catalog = {
  lab_host: { forcesReplacement: ['image'], changesOnReplace: ['id'] },
  lab_disk: { forcesReplacement: ['zone', 'host'], changesOnReplace: ['id'] },
};

/** `files` are sources by their path in the root module's folder. */
export async function modulePlan(
  sketches: Record<string, Sketch>,
  { configuration, files = {} }: { configuration?: ModuleJson; files?: Record<string, string> },
): Promise<Model> {
  const plan = { ...sketchedPlan(sketches), configuration: { root_module: configuration } };
  // A data source that is read while planning is only in the state.
  plan.resource_changes = plan.resource_changes?.filter(({ address }) => !/(^|\.)data\./.test(withoutKeys(address)));
  const sources = Object.entries(files).map(([name, text]) => ({
    name: `x/${name}`,
    bytes: new TextEncoder().encode(text),
  }));
  const { model } = await openInvestigation([
    { kind: 'plan', name: 'plan.json', plan },
    { kind: 'catalog', name: 'catalog.json', catalog: CATALOG },
    ...(await readFiles(sources, { hclWasm })),
  ]);
  if (model.warnings.some((warning) => warning.includes('set aside'))) throw new Error(model.warnings.join());
  return model;
}

export function analyzeWith(model: Model, settings: Partial<Settings> = {}): Analysis {
  return analyze(model, { ...DEFAULT_SETTINGS, ...settings });
}

/** Such as `replace lab_disk.a`, with `?` if it is assumed. What is known to be left alone is not listed. */
export function actionsOn(side: Side, { model, runs }: Analysis): string[] {
  return [...model.instances.keys()].flatMap((id) => {
    const { action, basis } = at(runs[side].decisions, id);
    return action === 'none' && basis !== 'assumed'
      ? []
      : `${action}${basis === 'assumed' ? '?' : ''} ${nameOf(model, id)}`;
  });
}
