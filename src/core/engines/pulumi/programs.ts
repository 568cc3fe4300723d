import { at } from '../../base/collections';
import { traitsOf } from '../../catalog/traits';
import { blockOf, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { InstanceId } from '../../model/stack';
import type { Asked, Assumptions, Question } from '../assumptions';
import type { Confidence } from '../confidence';
import { createFirstTest } from '../create-first';

/** What the program, as opposed to the engine, decides about a replacement. */
export interface Program {
  isCreateFirst(id: InstanceId): boolean;
  /** The guess that this answer rests on, where it decides what else is replaced. */
  modeGuess?(id: InstanceId): Asked | null;
  /** Whether a reference in a nested block is filed where the probe looks. */
  filesNestedRightly: boolean;
  /** An argument that gets a new value on replacement, whatever is configured. */
  regenerates?(id: InstanceId, path: string): Confidence | null;
}

export function hclProgram(model: Model, assumptions: Assumptions): Program {
  const planned = [...model.planned.keys()].filter((id) => {
    const { action, createFirst } = plannedOf(model, id);
    return action === 'replace' && createFirst && blockOf(model, id).definedBy !== 'sources';
  });
  const isCreateFirst = createFirstTest(
    model,
    'pulumi',
    planned.map((id) => at(model.instances, id).block),
  );
  const isShown = (id: InstanceId): boolean =>
    blockOf(model, id).deleteBeforeReplace === false || isCreateFirst(at(model.instances, id).block);
  const modeGuess = (id: InstanceId): Asked | null => {
    const { mayInheritCreateFirst, address } = blockOf(model, id);
    if (!mayInheritCreateFirst || isShown(id)) return null;
    return assumptions.ask(`inherits-create-first:${address}`, id, () => ({
      kind: 'inherited-create-first',
      suggested: false,
      rationale: { rule: 'feeds-module' },
      settledBy: 'binary-plan',
    }));
  };
  return { filesNestedRightly: false, modeGuess, isCreateFirst: (id) => isShown(id) || !!modeGuess(id)?.answer };
}

const NAME = 'name';

/** A preview shows the order of the replacements that it makes. Nothing saves `deleteBeforeReplace` for the others. */
function previewedProgram(model: Model, assumptions: Assumptions): Program {
  const guess = (id: InstanceId): boolean => {
    const { address, written, type } = blockOf(model, id);
    const [name = NAME] = traitsOf(model.catalog, type).unique ?? [];
    // The packages for the clouds destroy first where a name is explicit. The dynamic bridge never does.
    const suggested =
      written.includes(name) &&
      /^(aws|azurerm|google|kubernetes)_/.test(type) &&
      !at(model.instances, id).urn?.includes(':index/');
    return assumptions.ask(`delete-first:${address}`, id, () => ({
      kind: 'delete-first',
      suggested,
      rationale: { rule: suggested ? 'explicit-name' : 'default-order' },
    })).answer;
  };
  return { filesNestedRightly: true, isCreateFirst: (id) => !(blockOf(model, id).deleteBeforeReplace ?? guess(id)) };
}

export function sdkProgram(model: Model, assumptions: Assumptions): Program {
  if (model.plan?.program === 'sdk') return previewedProgram(model, assumptions);
  const named = model.blocks.flatMap(({ kind, written, instances }) =>
    kind === 'resource' && written.includes(NAME) ? instances : [],
  );
  const question = (): Question => ({ kind: 'naming', suggested: true, rationale: { rule: 'adopted-names' } });
  const keepsName = new Map(
    named.sort((a, b) => a - b).map((id) => [id, assumptions.ask('explicit-names', id, question)]),
  );
  return {
    filesNestedRightly: true,
    // The default is create-first and never spreads. A bridged provider asks for delete-first when the name is explicit.
    isCreateFirst: (id) => blockOf(model, id).declaresCreateFirst || !keepsName.get(id)?.answer,
    // An automatic name gets a new random suffix with every replacement.
    regenerates(id, path) {
      const asked = keepsName.get(id);
      return path === NAME && asked && !asked.answer ? asked : null;
    },
  };
}
