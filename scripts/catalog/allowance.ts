import type { Refusal, ResourceType } from './plugin/provider';
import { countFields } from './schema';

/** Each crash costs a restart of the provider. */
const MAX_CRASHES = 12;
/** A call takes time in proportion to the schema's size. Counting that, and not seconds, keeps runs repeatable. */
const MAX_CALLS_TIMES_FIELDS = 250_000;
/** Fewer would not get through the top level. */
const MIN_CALLS = 80;

export const ALLOWANCE_SPENT: Refusal = { error: 'too many calls or crashes for one type', fatal: true };

/** Refuses further plans once a type has crashed the provider too often or used up its share of the work. */
export function withAllowance(type: ResourceType): ResourceType | Refusal {
  const size = countFields(type.fields);
  let callsLeft = MAX_CALLS_TIMES_FIELDS / size;
  if (callsLeft < MIN_CALLS) return { error: `its schema has ${size} fields, and each plan takes seconds` };
  let crashesLeft = MAX_CRASHES;
  const isSpent = (): boolean => callsLeft <= 0 || crashesLeft <= 0;
  return {
    fields: type.fields,
    validate: async (config) => (isSpent() ? [] : type.validate(config)),
    async plan(prior, proposed, config) {
      if (isSpent()) return ALLOWANCE_SPENT;
      callsLeft--;
      const plan = await type.plan(prior, proposed, config);
      if ('error' in plan && plan.fatal) crashesLeft--;
      return plan;
    },
  };
}
