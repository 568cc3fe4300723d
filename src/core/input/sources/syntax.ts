/** As much of a configuration's syntax as references need, whether it was written in HCL or in JSON. */

export type Expression =
  | { kind: 'literal'; value: string | number | boolean | null }
  | { kind: 'name'; name: string }
  | { kind: 'traversal'; root: Expression; steps: TraversalStep[] }
  | { kind: 'object'; entries: { key: Expression; value: Expression }[] }
  | { kind: 'tuple'; items: Expression[] }
  | { kind: 'call'; name: string; arguments: Expression[] }
  | { kind: 'for'; keyName: string | null; valueName: string; collection: Expression; body: Expression[] }
  /** An operation, a conditional or a template: only what it is made of matters. */
  | { kind: 'compound'; parts: Expression[] };

export type TraversalStep =
  { kind: 'attribute'; name: string } | { kind: 'index'; key: Expression } | { kind: 'splat' };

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

/** Costs the one file. The message continues a sentence that begins with the file's name. */
export class SourceError extends Error {}

export function blocksOf(body: Body, ...types: string[]): Block[] {
  return body.blocks.filter((block) => types.includes(block.type));
}

/** The text of a bare word or of a plain string: old configurations quote their keywords. */
export function wordOf(expression: Expression | undefined): string | undefined {
  if (expression?.kind === 'name') return expression.name;
  return expression?.kind === 'literal' ? String(expression.value) : undefined;
}
