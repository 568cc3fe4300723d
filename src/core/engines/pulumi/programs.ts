import { at } from '../../base/collections';
import { blockOf, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { InstanceId } from '../../model/stack';
import type { Assumptions, Question } from '../assumptions';
import type { Confidence } from '../confidence';
import { createFirstTest } from '../create-first';

/** What the program, as opposed to the engine, decides about a replacement. */
export interface Program {
  isCreateFirst(id: InstanceId): boolean;
  /** Whether a reference in a nested block is filed where the probe looks. */
  probeSeesNested: boolean;
  /** An argument that gets a new value on replacement, whatever is configured. */
  regenerates?(id: InstanceId, path: string): Confidence | null;
}

export function hclProgram(model: Model): Program {
  const planned = [...model.planned.keys()].filter((id) => {
    const { action, createFirst } = plannedOf(model, id);
    return action === 'replace' && createFirst && blockOf(model, id).definedBy !== 'sources';
  });
  const isCreateFirst = createFirstTest(
    model,
    'pulumi',
    planned.map((id) => at(model.instances, id).block),
  );
  return { probeSeesNested: false, isCreateFirst: (id) => isCreateFirst(at(model.instances, id).block) };
}

const NAME = 'name';

export function sdkProgram(model: Model, assumptions: Assumptions): Program {
  const named = model.blocks.flatMap(({ kind, written, instances }) =>
    kind === 'resource' && written.includes(NAME) ? instances : [],
  );
  const question = (): Question => ({ kind: 'naming', suggested: true, rationale: { rule: 'adopted-names' } });
  const keepsName = new Map(
    named.sort((a, b) => a - b).map((id) => [id, assumptions.ask('explicit-names', id, question)]),
  );
  return {
    probeSeesNested: true,
    // The default is create-first and never spreads. A bridged provider asks for delete-first when the name is explicit.
    isCreateFirst: (id) => blockOf(model, id).declaresCreateFirst || !keepsName.get(id)?.answer,
    // An automatic name gets a new random suffix with every replacement.
    regenerates(id, path) {
      const asked = keepsName.get(id);
      return path === NAME && asked && !asked.answer ? asked : null;
    },
  };
}
