/** Evaluates the expressions of one module instance. */
import { at, perObject, pushTo, remember, unique } from '../base/collections';
import { call } from './functions';
import { operate, truthOf } from './operators';
import {
  anyElementOf,
  anyEntryOf,
  attempt,
  elementsOf,
  entriesOf,
  lengthOf,
  oneOf,
  pick,
  someOf,
  succeeded,
} from './parts';
import { CHARACTERS_PER_STEP } from './plain';
import { variablesOf, type Expression, type ForExpression, type TraversalStep } from './syntax';
import { allOf, bearing, both, type Trail } from './trail';
import { convertPrimitive } from './types';
import {
  depending,
  digest,
  Failure,
  fingerprintOf,
  isCompound,
  kindOf,
  listIn,
  listOf,
  mappingOf,
  readsOf,
  shapeOf,
  symbol,
  unknownIn,
  unknownOf,
  valueOf,
  type Value,
} from './value';
import type { Work } from './work';

/** `each`, `count`, and the variables of loops and `dynamic` blocks, the innermost first. */
export interface Bindings {
  name: string;
  value: Value;
  outer: Bindings | null;
}

/** What the leading names of a traversal stand for, and how many of them that takes. */
export type Resolve = (names: readonly (string | undefined)[]) => [Value, number];

type Of<Kind> = Extract<Expression, { kind: Kind }>;

const namesIn = perObject((expression: Expression) => unique(variablesOf(expression).map(({ name }) => name)));

const textOf = perObject((expression: Expression) => digest('text', [JSON.stringify(expression)]));

function boundTo(name: string, bindings: Bindings | null): Value | undefined {
  for (let one = bindings; one; one = one.outer) if (one.name === name) return one.value;
  return undefined;
}

export class Expressions {
  /** What is the same for every instance and every round of a loop is worked out once. */
  private readonly invariants = new Map<Expression, Value | Failure>();

  constructor(
    private readonly resolve: Resolve,
    private readonly work: Work,
  ) {}

  /** An expression that fails gives an unknown that depends on all that it names. */
  valueOf(expression: Expression, bindings: Bindings | null): Value {
    const result = attempt(() => this.evaluate(expression, bindings));
    if (!(result instanceof Failure)) return result;
    const named = variablesOf(expression).map(({ name, steps }) => attempt(() => this.start(name, steps, bindings)[0]));
    const inputs = succeeded(named);
    const reads = bearing('guessed', allOf(inputs.map(readsOf)));
    const fingerprint = digest('failure', [textOf(expression), ...inputs.map(fingerprintOf)]);
    return unknownOf(fingerprint, reads, reads, { problem: result.message });
  }

  private evaluate(expression: Expression, bindings: Bindings | null): Value {
    this.work.spend(1);
    if (expression.kind === 'literal') return valueOf(expression.value);
    if (bindings && !namesIn(expression).some((name) => boundTo(name, bindings))) {
      const result = remember(this.invariants, expression, () => attempt(() => this.evaluate(expression, null)));
      if (result instanceof Failure) throw result;
      return result;
    }
    this.work.depth++;
    try {
      return this.compute(expression, bindings);
    } finally {
      this.work.depth--;
    }
  }

  private compute(expression: Expression, bindings: Bindings | null): Value {
    const evaluate = (part: Expression): Value => this.evaluate(part, bindings);
    switch (expression.kind) {
      case 'literal':
        return valueOf(expression.value);
      case 'name':
        return this.start(expression.name, [], bindings)[0];
      case 'traversal': {
        const { root, steps } = expression;
        const [value, taken] = root.kind === 'name' ? this.start(root.name, steps, bindings) : [evaluate(root), 0];
        return this.traverse(value, steps.slice(taken), bindings);
      }
      case 'tuple':
        return listOf(expression.items.map(evaluate));
      case 'object':
        return objectOf(expression.entries.map(({ key, value }) => [evaluate(key), evaluate(value)]));
      case 'template':
        return this.template(expression.parts.map(evaluate));
      case 'operation':
        return expression.operator === '&&' || expression.operator === '||'
          ? this.logic(expression, bindings)
          : operate(expression.operator, expression.operands.map(evaluate), this.work);
      case 'conditional':
        return this.conditional(expression, bindings);
      case 'call':
        return this.call(expression, bindings);
      case 'for':
        return this.loop(expression, bindings);
    }
  }

  /** What a traversal begins with, and how many of its steps that takes. */
  private start(name: string, steps: TraversalStep[], bindings: Bindings | null): [Value, number] {
    const bound = boundTo(name, bindings);
    if (bound) return [bound, 0];
    const [value, used] = this.resolve([
      name,
      ...steps.slice(0, 2).map((step) => (step.kind === 'attribute' ? step.name : undefined)),
    ]);
    return [value, used - 1];
  }

  private traverse(start: Value, steps: TraversalStep[], bindings: Bindings | null): Value {
    let value = start;
    for (let index = 0; index < steps.length; index++) {
      const step = at(steps, index);
      if (step.kind === 'attribute') value = pick(value, valueOf(step.name), true);
      else if (step.kind === 'index')
        value = pick(value, this.evaluate(step.key, bindings), step.key.kind === 'literal');
      else {
        // `.*` takes only the dotted steps after it, and `[*]` takes all.
        const rest = steps.slice(index + 1);
        const end = step.legacy
          ? rest.findIndex((one) => one.kind === 'splat' || (one.kind === 'index' && !one.legacy))
          : -1;
        const inner = end < 0 ? rest : rest.slice(0, end);
        value = this.splat(value, (item) => this.traverse(item, inner, bindings));
        index += inner.length;
      }
    }
    return value;
  }

  private splat(value: Value, each: (item: Value) => Value): Value {
    const list = listIn(value);
    if (value.data === null) return depending(listOf([]), 'selects', value.trail);
    if (!list && !unknownIn(value)) return listOf([each(value)]);
    const items =
      list && this.work.affords(list.items.length) ? this.whileAfforded(elementsOf(value) ?? [], each) : undefined;
    if (items) return depending(listOf(items, { isShuffled: list?.isShuffled }), 'selects', shapeOf(value));
    // What is unknown may be a list, or a single object that the splat wraps in one.
    const element = each(list ? anyElementOf(value) : oneOf([anyElementOf(value), value], true));
    return depending(
      someOf('splat', [element], () => [element]),
      'selects',
      shapeOf(value),
    );
  }

  private template(parts: Value[]): Value {
    const trail = allOf(parts.map(readsOf));
    if (parts.some(({ data }) => data === null)) throw new Failure('a template cannot hold null', trail);
    const texts = parts.map(({ data }) => (isCompound(data) ? undefined : convertPrimitive(data, 'string')));
    const length = texts.reduce<number>((sum, text) => sum + (typeof text === 'string' ? text.length : Infinity), 0);
    return this.work.affords(length / CHARACTERS_PER_STEP)
      ? valueOf(texts.join(''), trail)
      : symbol('template', parts, { isSure: true });
  }

  /** Either side can settle it alone, even if the other is unknown or fails. */
  private logic({ operator, operands }: Of<'operation'>, bindings: Bindings | null): Value {
    const settling = operator === '||';
    const results: (Value | Failure)[] = [];
    for (const operand of operands) {
      const result = attempt(() => {
        const value = this.evaluate(operand, bindings);
        return truthOf(value) === undefined ? value : { ...value, data: truthOf(value) ?? null };
      });
      if (!(result instanceof Failure) && result.data === settling) return result;
      results.push(result);
    }
    const values = succeeded(results);
    if (values.some(unknownIn)) return symbol(operator, values);
    if (values.length < results.length) throw results.find((result) => result instanceof Failure);
    return valueOf(!settling, allOf(values.map(readsOf)));
  }

  private conditional({ condition, whenTrue, whenFalse }: Of<'conditional'>, bindings: Bindings | null): Value {
    const test = this.evaluate(condition, bindings);
    const truth = truthOf(test);
    const branches = truth === undefined ? [whenTrue, whenFalse] : [truth ? whenTrue : whenFalse];
    const results = branches.map((branch) => attempt(() => this.evaluate(branch, bindings)));
    const [first] = succeeded(results);
    if (!first) {
      const { message, trail } = at(results, 0) as Failure;
      throw new Failure(message, both(trail, readsOf(test)));
    }
    // Picking from a list with the condition keeps the condition in the unknown's fingerprint.
    return truth === undefined ? pick(listOf(succeeded(results)), test) : depending(first, 'selects', readsOf(test));
  }

  private call({ name, arguments: written, expands }: Of<'call'>, bindings: Bindings | null): Value {
    if (name === 'try') return this.firstSuccess(written, bindings);
    if (name === 'can' && written[0]) {
      const result = attempt(() => this.evaluate(at(written, 0), bindings));
      if (result instanceof Failure) return valueOf(false, result.trail);
      return mayFail(result) ? symbol('can', [result]) : depending(valueOf(true), 'obscures', readsOf(result));
    }
    const args = written.map((argument) => this.evaluate(argument, bindings));
    const last = args.at(-1);
    if (!expands || !last) return call(name, args, this.work);
    const list = listIn(last);
    if (!list || (list.isShuffled && name !== 'merge') || !this.work.affords(list.items.length))
      return symbol(`${name}...`, args);
    const expanded = call(name, [...args.slice(0, -1), ...(elementsOf(last) ?? [])], this.work);
    return depending(expanded, 'selects', shapeOf(last));
  }

  /** The engine's `try` is wholly unknown while any part of its result is. */
  private firstSuccess(candidates: Expression[], bindings: Bindings | null): Value {
    const passed: (Trail | null)[] = [];
    const possible: Value[] = [];
    for (const candidate of candidates) {
      const result = attempt(() => this.evaluate(candidate, bindings));
      if (result instanceof Failure) passed.push(result.trail);
      else if (possible.push(result) && !mayFail(result)) break;
    }
    const [first] = possible;
    if (!first) throw new Failure('no argument of try succeeds', allOf(passed));
    const chosen = possible.length > 1 ? oneOf(possible, true) : first;
    const obscured =
      kindOf(first) === 'list' || kindOf(first) === 'map' ? depending(chosen, 'obscures', readsOf(first)) : chosen;
    return depending(obscured, 'selects', allOf(passed));
  }

  /** Undefined if the allowance runs out on the way. */
  private whileAfforded<Item, Result>(items: Item[], each: (item: Item) => Result): Result[] | undefined {
    const results: Result[] = [];
    return items.every((item) => !this.work.isSpent && results.push(each(item))) ? results : undefined;
  }

  /** A round for each entry. Where they are unknown or too many, one round stands for all, and `isWhole` is false. */
  rounds<Result>(
    collection: Value,
    round: (key: Value, value: Value, isWhole: boolean) => Result,
  ): { results: Result[]; isWhole: boolean } {
    if (!isCompound(collection.data)) throw new Failure('only a collection can be looped over', collection.trail);
    const length = lengthOf(collection);
    const isKnown = length !== undefined && this.work.affords(length);
    const results = isKnown ? this.whileAfforded(entriesOf(collection), (entry) => round(...entry, true)) : undefined;
    return results
      ? { results, isWhole: true }
      : { results: [round(...anyEntryOf(collection), false)], isWhole: false };
  }

  private loop(expression: ForExpression, outer: Bindings | null): Value {
    const collection = this.evaluate(expression.collection, outer);
    const { results, isWhole } = this.rounds(collection, (key, value, exists): [Value, [Value, Value][]] => {
      const withKey = expression.keyName === null ? outer : { name: expression.keyName, value: key, outer };
      const bindings = { name: expression.valueName, value, outer: withKey };
      const test = expression.condition ? this.evaluate(expression.condition, bindings) : valueOf(true);
      if (truthOf(test) === false) return [test, []];
      // An element that may be left out, or may not exist, need not be one that the body accepts.
      const part = (inner: Expression): Value =>
        exists && truthOf(test) ? this.evaluate(inner, bindings) : this.valueOf(inner, bindings);
      return [test, [[expression.key ? part(expression.key) : key, part(expression.value)]]];
    });

    const tests = results.map(([test]) => test);
    const made = results.flatMap(([, kept]) => kept);
    const values = made.map(([, value]) => value);
    const deciding = both(shapeOf(collection), allOf(tests.map(readsOf)));
    if (!isWhole || tests.some(unknownIn)) {
      const inputs = [...values, ...(expression.key ? made.map(([key]) => key) : [])];
      const element = (value: Value): Value => (expression.groups ? someOf('group', [value], () => [value]) : value);
      return depending(
        someOf(`for ${shapeName(collection, tests)}`, inputs, () => values.map(element)),
        'selects',
        deciding,
      );
    }
    const isShuffled = listIn(collection)?.isShuffled;
    const result = expression.key
      ? objectOf(made, expression.groups && { isShuffled })
      : listOf(values, { isShuffled });
    return depending(result, 'selects', deciding);
  }
}

function shapeName(collection: Value, tests: Value[]): string {
  return digest('over', [collection, ...tests].map(fingerprintOf));
}

function mayFail(value: Value): boolean {
  return !!unknownIn(value) && !unknownIn(value)?.isSure;
}

/** With `groups`, each key has the list of its values. */
function objectOf(entries: [Value, Value][], groups?: { isShuffled?: boolean } | false): Value {
  const keys = allOf(entries.map(([key]) => readsOf(key)));
  const byKey = new Map<string, Value[]>();
  for (const [{ data }, value] of entries) {
    if (data === null) throw new Failure('a key must not be null', keys);
    const name = isCompound(data) ? undefined : convertPrimitive(data, 'string');
    if (typeof name !== 'string') {
      const values = entries.map((entry) => (groups ? someOf('group', [entry[1]], () => [entry[1]]) : entry[1]));
      return depending(
        someOf('object', entries.flat(), () => values),
        'selects',
        keys,
      );
    }
    pushTo(byKey, name, value);
  }
  const valueFor = (values: Value[]): Value => (groups ? listOf(values, groups) : at(values, values.length - 1));
  return depending(
    mappingOf(new Map(Array.from(byKey, ([name, values]) => [name, valueFor(values)]))),
    'selects',
    keys,
  );
}
