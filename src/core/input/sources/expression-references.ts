/** What an expression refers to, down to the instance and the attribute. */
import type { Reference, Selector } from '../configuration';
import { referenceNamedBy } from '../references';
import type { Expression, TraversalStep } from './syntax';

/** A `for` expression or `dynamic` block that is being read. */
export interface Loop {
  /** An element of the collection, when the collection is a plain traversal. */
  element: Reference | null;
  /** A set's keys are its elements. */
  isSet: boolean;
  /** Some use was attributed to `element`, which says more than a reference to the whole collection. */
  used: boolean;
}

/** Loop variables by name. A dynamic block's iterator holds both `key` and `value`. */
export type Scope = ReadonlyMap<string, { loop: Loop; holds: 'key' | 'value' | 'both' }>;
export const NO_LOOPS: Scope = new Map();

/** They return the elements that they are given, perhaps fewer or in another order. */
const KEEPS_ELEMENTS = new Set([
  'values',
  'toset',
  'tolist',
  'tomap',
  'flatten',
  'distinct',
  'compact',
  'sort',
  'reverse',
  'slice',
]);
const PICKS_AN_ELEMENT = new Set(['element', 'one']);

export function referencesOf(expression: Expression | undefined, scope: Scope = NO_LOOPS): Reference[] {
  const found: Reference[] = [];
  if (expression) collect(expression, scope, found);
  return distinct(found);
}

export function distinct(references: Reference[]): Reference[] {
  if (references.length < 2) return references;
  const keyOf = ({ kind, name, selector, path }: Reference): string => JSON.stringify([kind, name, selector, path]);
  return [...new Map(references.map((each) => [keyOf(each), each])).values()];
}

/** Runs `readBody` inside a loop over `collection`, and returns the references that no use of an element stands for. */
export function iterate(collection: Expression, scope: Scope, readBody: (loop: Loop) => void): Reference[] {
  const others: Reference[] = [];
  const whole = resolve(collection, scope, others);
  const isSet = collection.kind === 'call' && collection.name === 'toset';
  const loop: Loop = { element: whole && select(whole, 'any'), isSet, used: false };
  readBody(loop);
  return distinct(loop.element && !loop.used ? [loop.element, ...others] : others);
}

function collect(expression: Expression, scope: Scope, found: Reference[]): void {
  const position = found.length;
  const reference = resolve(expression, scope, found);
  if (reference) found.splice(position, 0, reference);
}

/** The reference that the expression's value is, if it is one. All else that it reads is added to `others`. */
function resolve(expression: Expression, scope: Scope, others: Reference[]): Reference | null {
  const collectAll = (parts: Expression[], within = scope): null => {
    for (const part of parts) collect(part, within, others);
    return null;
  };
  switch (expression.kind) {
    case 'literal':
      return null;
    case 'name':
      return traverse(expression, [], scope, others);
    case 'traversal':
      return traverse(expression.root, expression.steps, scope, others);
    case 'object':
      return collectAll(expression.entries.flatMap(({ key, value }) => [key, value]));
    case 'tuple':
      return collectAll(expression.items);
    case 'compound':
      return collectAll(expression.parts);
    case 'call': {
      const [first, ...rest] = expression.arguments;
      if (!first || !(KEEPS_ELEMENTS.has(expression.name) || PICKS_AN_ELEMENT.has(expression.name))) {
        return collectAll(expression.arguments);
      }
      const inner = resolve(first, scope, others);
      collectAll(rest);
      return inner && select(inner, 'any');
    }
    case 'for': {
      const unattributed = iterate(expression.collection, scope, (loop) => {
        const within = new Map(scope).set(expression.valueName, { loop, holds: 'value' });
        if (expression.keyName) within.set(expression.keyName, { loop, holds: 'key' });
        collectAll(expression.body, within);
      });
      for (const reference of unattributed) others.push(reference);
      return null;
    }
  }
}

function traverse(root: Expression, steps: TraversalStep[], scope: Scope, others: Reference[]): Reference | null {
  const [start, taken] = root.kind === 'name' ? startOf(root.name, steps, scope) : [resolve(root, scope, others), 0];
  let reference = start && { ...start, path: [...start.path] };
  for (const step of steps.slice(taken)) {
    if (step.kind === 'index') collect(step.key, scope, others);
    if (step.kind === 'attribute') reference?.path.push(step.name);
    else reference &&= select(reference, step.kind === 'index' ? selectorOf(step.key) : 'any');
  }
  return reference;
}

/** What a traversal names, and how many of its steps that takes. */
function startOf(root: string, steps: TraversalStep[], scope: Scope): [Reference | null, number] {
  const [first, second] = steps.slice(0, 2).map((step) => (step.kind === 'attribute' ? step.name : undefined));
  const variable = scope.get(root);
  if (variable) {
    const { loop, holds } = variable;
    const part = holds === 'both' ? first : holds;
    const taken = holds === 'both' && first ? 1 : 0;
    if (part === 'key' && !loop.isSet) return [null, taken];
    loop.used = true;
    return [loop.element, taken];
  }
  if (root === 'each') return [first === 'key' ? null : { kind: 'each', name: '', path: [] }, first ? 1 : 0];
  if (root === 'resource')
    return first && second ? [{ kind: 'resource', name: `${first}.${second}`, path: [] }, 2] : [null, 0];
  const [named, used] = referenceNamedBy([root, first, second]);
  return [named, used - 1];
}

/** Only what comes straight after the name selects instances. Later indexes pick within a value, and are dropped. */
function select(reference: Reference, selector: Selector): Reference {
  return reference.selector === undefined && reference.path.length === 0 ? { ...reference, selector } : reference;
}

function selectorOf(key: Expression): Selector {
  if (key.kind === 'literal' && (typeof key.value === 'string' || typeof key.value === 'number'))
    return { literal: key.value };
  if (key.kind !== 'traversal' || key.root.kind !== 'name' || key.steps.length !== 1) return 'any';
  const written = key.steps[0]?.kind === 'attribute' && `${key.root.name}.${key.steps[0].name}`;
  return written === 'count.index' || written === 'each.key' ? 'own' : 'any';
}
