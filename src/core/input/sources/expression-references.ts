/** What an expression names, as the engines see it when they order their work: on every branch, and with no values. */
import { variablesOf, type Expression, type Variable } from '../../hcl/syntax';
import type { Reference } from '../configuration';
import { referenceNamedBy } from '../references';

/** `bound` are the iterators of the `dynamic` blocks around it. */
export function referencesOf(expression: Expression | undefined, bound: readonly string[] = []): Reference[] {
  return distinct(expression ? variablesOf(expression, bound).flatMap((variable) => referenceTo(variable) ?? []) : []);
}

export function distinct(references: Reference[]): Reference[] {
  if (references.length < 2) return references;
  const keyOf = ({ kind, name, selector, path }: Reference): string => JSON.stringify([kind, name, selector, path]);
  return [...new Map(references.map((each) => [keyOf(each), each])).values()];
}

/** It ends at the first splat or computed key. */
function referenceTo({ name, steps }: Variable): Reference | null {
  const names = [name, ...steps.slice(0, 3).map((step) => (step.kind === 'attribute' ? step.name : undefined))];
  const skipped = name === 'resource' ? 1 : 0;
  const [reference, used] = referenceNamedBy(names.slice(skipped));
  if (!reference || reference.kind === 'each') return null;
  for (const [index, step] of steps.slice(skipped + used - 1).entries()) {
    if (step.kind === 'attribute') {
      reference.path.push(step.name);
      continue;
    }
    const key = step.kind === 'index' && step.key.kind === 'literal' ? step.key.value : null;
    if (index > 0 || (typeof key !== 'string' && typeof key !== 'number')) break;
    reference.selector = { literal: key };
  }
  return reference;
}
