import { DEFAULT_NUMBERS, guessFromName, listedChoices, suggestedBy, type Pair } from './formats';
import type { Field, ValueType } from './schema';
import type { Value } from './values';

/** Which of an argument's two made-up values to use. */
export type Variant = 0 | 1;

export const otherVariant = (variant: Variant): Variant => (variant === 0 ? 1 : 0);

function innermostType(type: ValueType | undefined): ValueType | undefined {
  if (!Array.isArray(type) || type[0] === 'object' || type[0] === 'tuple') return type;
  return innermostType(type[1]);
}

/** The made-up values of one resource type's arguments, improved by what the provider says about them. */
export class Placeholders {
  private readonly attempts = new Map<Field, Pair[]>();
  private readonly choices = new Set<Field>();
  private computedText: Value | undefined;

  valueFor(field: Field, variant: Variant): Value {
    const learnt = this.attempts.get(field)?.at(-1);
    const make = (type: ValueType): Value => {
      if (type === 'string') return (learnt ?? guessFromName(field.name))[variant];
      if (type === 'number') return (learnt ?? DEFAULT_NUMBERS)[variant];
      if (type === 'bool') return variant === 0;
      if (type === 'dynamic') return [new TextEncoder().encode('"string"'), make('string')];
      if (type[0] === 'tuple') return type[1].map(make);
      if (type[0] === 'object') return Object.fromEntries(Object.entries(type[1]).map(([k, t]) => [k, make(t)]));
      return type[0] === 'map' ? { key: make(type[1]) } : [make(type[1])];
    };
    return make(field.type ?? 'string');
  }

  /** A value that the cloud might have chosen: as plain as the type allows. */
  computedValueFor(field: Field, blank: boolean): Value {
    const { type } = field;
    if (blank && field.path !== 'id') return null;
    if (type === 'string' && !field.settable && this.computedText) return this.computedText;
    if (type === 'string' || type === 'number') return this.valueFor(field, 0);
    if (type === 'bool') return false;
    const kind = field.nested?.nesting ?? type?.[0];
    if (kind === 'map') return {};
    return kind === 'list' || kind === 'set' ? [] : null;
  }

  /** A refusal to plan does not say which computed attribute it could not parse, so all take the suggested form. */
  learnComputed(message: string): void {
    this.computedText = suggestedBy(message, 'string')[0]?.[0];
  }

  /** Whether the provider has listed the values that it allows. */
  isChoice(field: Field): boolean {
    return this.choices.has(field);
  }

  /** Takes up a value that the message suggests. False when it suggests nothing new. */
  learn(field: Field, message: string): boolean {
    const type = innermostType(field.type);
    if (type !== 'string' && type !== 'number') return false;
    if (listedChoices(message).length > 0) this.choices.add(field);
    const tried = this.attempts.get(field) ?? [];
    const next = suggestedBy(message, type).find((pair) => !tried.some(([first]) => first === pair[0]));
    if (next) this.attempts.set(field, [...tried, next]);
    return next !== undefined;
  }
}
