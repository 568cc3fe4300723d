/** Builds the model of a sketched plan, and states its facts as short lines that a test can compare. */
import { hclWasm } from '../../cli/hcl-wasm';
import { withoutKeys } from '../base/address';
import { at } from '../base/collections';
import type { ChangeJson, PlanJson, ResourceChangeJson } from '../input/plan-json';
import { readFiles } from '../input/read';
import { blockOf, findInstances, nameOf, plannedOf } from '../model/lookup';
import type { Origin } from '../model/stack';
import { sketchedPlan, type Sketch } from './sketches';
import { importPlan } from '../import/plan';

export interface DetailedSketch extends Sketch {
  /** Laid over the sketch's entry in `resource_changes`, and over its `change`. */
  entry?: Partial<ResourceChangeJson>;
  change?: Partial<ChangeJson>;
  /** An argument's `references`, as the plan lists them. Null leaves the argument out of the configuration. */
  references?: Record<string, string[] | null>;
}

/** A resource whose `id` and `arn` are computed, with the given fields in place of the usual ones. */
export function unchanged(id: string, rest: DetailedSketch = {}): DetailedSketch {
  return { before: {}, after: {}, computed: { id, arn: `arn:${id}` }, ...rest };
}

export function replaced(id: string, rest: DetailedSketch = {}): DetailedSketch {
  return unchanged(id, { before: { size: 1 }, after: { size: 2 }, forces: ['size'], ...rest });
}

function detailedPlan(sketches: Record<string, DetailedSketch>): PlanJson {
  const plan = sketchedPlan(sketches);
  for (const listed of plan.resource_changes ?? []) {
    const { entry, change, references = {} } = sketches[listed.address] ?? {};
    Object.assign(listed, entry, { change: { ...listed.change, ...change } });
    const block = plan.configuration?.root_module?.resources?.find(
      ({ address }) => address === withoutKeys(listed.address),
    );
    const expressions = block?.expressions ?? {};
    for (const [name, list] of Object.entries(references)) {
      if (list) expressions[name] = { references: list };
      else delete expressions[name];
    }
  }
  return plan;
}

/** Joins the words that apply. */
function line(...words: (string | false | undefined)[]): string {
  return words.filter(Boolean).join(' ');
}

/** `edit` changes the plan before it is read, and `hcl` is the root module's source. */
export async function factsOf(
  sketches: Record<string, DetailedSketch>,
  { edit, hcl }: { edit?: (plan: PlanJson) => void; hcl?: string } = {},
) {
  const plan = detailedPlan(sketches);
  edit?.(plan);
  const sources = hcl ? await readFiles([{ name: 'main.tf', bytes: new TextEncoder().encode(hcl) }], { hclWasm }) : [];
  const { model, formerReads } = importPlan(plan, sources, {});

  const idOf = (address: string): number => at(findInstances(model, address), 0);
  const spell = ({ group, attribute, via, bearing, inferred }: Partial<Origin> & { group: number }): string =>
    line(
      at(model.groups, group)
        .map((id) => nameOf(model, id))
        .join('+') + (attribute ? `:${attribute}` : ''),
      via?.length ? `via ${via.map((id) => at(model.blocks, id).address).join(' ')}` : '',
      bearing,
      inferred && '(inferred)',
    );
  return {
    model,
    instance: (address: string) => at(model.instances, idOf(address)),
    block: (address: string) => blockOf(model, idOf(address)),
    planned: (address: string) => plannedOf(model, idOf(address)),
    edit: (address: string) => model.change.instances.get(idOf(address)),
    /** Such as `subnet unknown forces <- a.net:id`. */
    argumentsOf(address: string): string[] {
      const id = idOf(address);
      return at(model.instances, id).arguments.map(({ path, nested, ignored, origins }) => {
        const { planned = 'same', forces } = plannedOf(model, id).arguments.get(path) ?? {};
        const { rewritten, guessed, drifted } = model.change.instances.get(id)?.arguments?.get(path) ?? {};
        const flags = Object.entries({ forces, nested, ignored, rewritten, guessed, drifted }).filter(
          ([, isSet]) => isSet,
        );
        const reads = origins.length > 0 && `<- ${origins.map(spell).join(', ')}`;
        return line(path, planned, ...flags.map(([name]) => name), reads);
      });
    },
    triggersOf: (address: string) => at(model.instances, idOf(address)).triggers.map(spell),
    waitsOf: (address: string) => at(model.instances, idOf(address)).orderedAfter.map(spell),
    linksOf: (address: string) =>
      model.blocks
        .find((block) => block.address === address)
        ?.links.map(({ role, to, inferred }) => line(role, at(model.blocks, to).address, inferred && '(inferred)')),
    /** What no argument accounts for is listed under `*`. */
    formerReadsOf(address: string): string[] {
      const reads = formerReads.get(idOf(address));
      const lines = [...(reads?.arguments ?? [])].map(([path, { origins }]) =>
        line(path, '<-', origins.map(spell).join(', ')),
      );
      return [...lines, ...(reads?.others ?? []).map((other) => `* <- ${spell(other)}`)];
    },
  };
}
