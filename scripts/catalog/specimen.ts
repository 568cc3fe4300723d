import { isDeepStrictEqual } from 'node:util';
import { makeUpConfig, makeUpValue, propose, readValue, resolveUnknowns, withValue, type Recipe } from './objects';
import { otherVariant } from './placeholders';
import type { Plan, Refusal, ResourceType } from './plugin/provider';
import type { Field } from './schema';
import { UNKNOWN, type ValueObject } from './values';

/** `unknown` is the question that Pulumi asks. `known` shows whether the answer depends on the value. */
export type Edit = 'unknown' | 'known';

export interface Reaction {
  replacePaths: string[];
  /** The edited arguments whose old values the provider kept: they play no part in this object. */
  ignored: Field[];
  askedCloud: boolean;
}

const SETTLING_ROUNDS = 3;

/** A made-up object whose configuration, left alone, plans no replacement. */
export class Specimen {
  private constructor(
    private readonly type: ResourceType,
    private readonly recipe: Recipe,
    private readonly config: ValueObject,
    private readonly state: ValueObject,
    private readonly control: Plan,
  ) {}

  static async create(type: ResourceType, recipe: Recipe): Promise<Specimen | Refusal> {
    const { fields } = type;
    const config = makeUpConfig(fields, recipe);
    const proposed = propose(fields, {}, config);
    // Planning the creation yields the provider's defaults and normal forms, which a real state would hold.
    const creation = await type.plan(null, proposed, config);
    if ('error' in creation && creation.fatal) return creation;
    // Some resources check the cloud only when they are created.
    let planned = 'error' in creation ? { ...proposed, ...('id' in proposed && { id: UNKNOWN }) } : creation.planned;
    let unsettled: string[] = [];
    for (let round = 0; round < SETTLING_ROUNDS; round++) {
      const state = resolveUnknowns(fields, planned, recipe);
      const control = await type.plan(state, propose(fields, state, config), config);
      if ('error' in control) return control;
      if (control.replacePaths.length === 0) return new Specimen(type, recipe, config, state, control);
      ({ planned, replacePaths: unsettled } = control);
    }
    return { error: `replaced without any edit, for ${unsettled.join(', ')}` };
  }

  isSwitch(field: Field): boolean {
    return field.type === 'bool' || this.recipe.placeholders.isChoice(field);
  }

  has(field: Field): boolean {
    return field.required || this.recipe.chosen.has(field);
  }

  async react(edit: Edit, edited: Field[]): Promise<Reaction | Refusal> {
    const changedRecipe = { ...this.recipe, variant: otherVariant(this.recipe.variant) };
    const config = edited.reduce(
      (object, field) => withValue(object, field, edit === 'unknown' ? UNKNOWN : makeUpValue(field, changedRecipe)),
      this.config,
    );
    const plan = await this.type.plan(this.state, propose(this.type.fields, this.state, config), config);
    if ('error' in plan) return plan;
    return {
      replacePaths: plan.replacePaths,
      ignored: edited.filter((field) =>
        isDeepStrictEqual(readValue(plan.planned, field), readValue(this.state, field)),
      ),
      askedCloud: plan.cloudRequests > this.control.cloudRequests,
    };
  }
}
