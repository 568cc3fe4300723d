/** A configuration's syntax, whether it was written in HCL or in JSON. */

export type Primitive = string | number | boolean | null;

export type Expression =
  | { kind: 'literal'; value: Primitive }
  | { kind: 'name'; name: string }
  | { kind: 'traversal'; root: Expression; steps: TraversalStep[] }
  | { kind: 'object'; entries: { key: Expression; value: Expression }[] }
  | { kind: 'tuple'; items: Expression[] }
  /** With `expands`, the last argument is followed by `...`. */
  | { kind: 'call'; name: string; arguments: Expression[]; expands?: boolean }
  | { kind: 'operation'; operator: string; operands: Expression[] }
  | { kind: 'conditional'; condition: Expression; whenTrue: Expression; whenFalse: Expression }
  | { kind: 'template'; parts: Expression[] }
  | ForExpression;

/** It makes an object if it has a `key`, and with `groups` collects the values of equal keys. */
export interface ForExpression {
  kind: 'for';
  keyName: string | null;
  valueName: string;
  collection: Expression;
  key?: Expression;
  value: Expression;
  groups?: boolean;
  condition?: Expression;
}

/** `legacy` is the dotted spelling: `.0` and `.*`. */
export type TraversalStep =
  | { kind: 'attribute'; name: string }
  | { kind: 'index'; key: Expression; legacy?: boolean }
  | { kind: 'splat'; legacy?: boolean };

export interface Body {
  attributes: Map<string, Expression>;
  blocks: Block[];
}

export interface Block extends Body {
  type: string;
  labels: string[];
  /** As written in HCL. The file's path is added once the file is read. */
  written?: { path?: string; offset: number; text: string };
}

export function blocksOf(body: Body, ...types: string[]): Block[] {
  return body.blocks.filter((block) => types.includes(block.type));
}

/** The text of a bare word or of a plain string: old configurations quote their keywords. */
export function wordOf(expression: Expression | undefined): string | undefined {
  if (expression?.kind === 'name') return expression.name;
  return expression?.kind === 'literal' ? String(expression.value) : undefined;
}

/** The name by which a `dynamic` block's content reads the element. */
export function iteratorOf(dynamic: Block): string {
  return wordOf(dynamic.attributes.get('iterator')) ?? dynamic.labels[0] ?? '';
}

function partsOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case 'literal':
    case 'name':
      return [];
    case 'traversal':
      return [expression.root, ...expression.steps.flatMap((step) => (step.kind === 'index' ? step.key : []))];
    case 'object':
      return expression.entries.flatMap(({ key, value }) => [key, value]);
    case 'tuple':
      return expression.items;
    case 'call':
      return expression.arguments;
    case 'operation':
      return expression.operands;
    case 'conditional':
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case 'template':
      return expression.parts;
    case 'for':
      return [expression.key ?? [], expression.value, expression.condition ?? []].flat();
  }
}

/** The functions that an expression calls, on any branch. */
export function callsIn(expression: Expression): string[] {
  const parts = [...partsOf(expression), ...(expression.kind === 'for' ? [expression.collection] : [])];
  return [...(expression.kind === 'call' ? [expression.name] : []), ...parts.flatMap(callsIn)];
}

/** A name, and the steps that are written straight after it. */
export interface Variable {
  name: string;
  steps: TraversalStep[];
}

/** What an expression names, on any branch, other than the variables of its own loops. */
export function variablesOf(expression: Expression, bound: readonly string[] = [], found: Variable[] = []): Variable[] {
  const root = expression.kind === 'traversal' ? expression.root : expression;
  if (root.kind === 'name' && !bound.includes(root.name))
    found.push({ name: root.name, steps: expression.kind === 'traversal' ? expression.steps : [] });
  let inner = bound;
  if (expression.kind === 'for') {
    variablesOf(expression.collection, bound, found);
    inner = [...bound, expression.valueName, expression.keyName ?? ''];
  }
  const parts = partsOf(expression);
  for (const part of root.kind === 'name' ? parts.slice(1) : parts) variablesOf(part, inner, found);
  return found;
}
