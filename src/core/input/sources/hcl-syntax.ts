/** From tree-sitter's HCL tree to `Body` and `Expression`. */
import { unquote } from '../../base/address';
import type { SyntaxNode } from './parser';
import type { Block, Body, Expression, TraversalStep } from './syntax';

const STEP_TYPES = new Set(['get_attr', 'index', 'splat']);
const MARKERS = /_(?:start|end)$|^(?:strip_marker|ellipsis|heredoc_identifier|identifier)$/;

function child(node: SyntaxNode | undefined, type: string): SyntaxNode | undefined {
  return node?.children.find((each) => each.type === type);
}

function children(node: SyntaxNode | undefined, type: string): SyntaxNode[] {
  return node?.children.filter((each) => each.type === type) ?? [];
}

/** Of a file or a block. */
export function bodyOf(node: SyntaxNode): Body {
  const body = child(node, 'body');
  const attributes = children(body, 'attribute').map((each): [string, Expression] => [
    child(each, 'identifier')?.text ?? '',
    expressionOf(child(each, 'expression')),
  ]);
  return { attributes: new Map(attributes), blocks: children(body, 'block').map(blockOf) };
}

function blockOf(node: SyntaxNode): Block {
  const words = node.children.filter(({ type }) => type === 'identifier' || type === 'string_lit');
  const [type = '', ...labels] = words.map((word) =>
    word.type === 'identifier' ? word.text : unquote(word.text.trim()),
  );
  return { type, labels, ...bodyOf(node), written: { offset: node.offset, text: node.text } };
}

/** The grammar lists a term and its steps side by side, and may leave the last operand's steps outside an operation. */
function expressionOf(node: SyntaxNode | undefined): Expression {
  const parts: Expression[] = [];
  for (const each of operandsOf(node?.children ?? [])) {
    const last = parts.at(-1);
    if (!last || !STEP_TYPES.has(each.type)) parts.push(termOf(each));
    else if (last.kind === 'traversal') stepsOf(each).forEach((step) => last.steps.push(step));
    else parts[parts.length - 1] = { kind: 'traversal', root: last, steps: stepsOf(each) };
  }
  const isOperation = node?.children.some(({ type }) => type === 'operation');
  return parts.length === 1 && parts[0] && !isOperation ? parts[0] : { kind: 'compound', parts };
}

function operandsOf(nodes: SyntaxNode[]): SyntaxNode[] {
  return nodes.flatMap((node) =>
    node.type.endsWith('operation') ? operandsOf(node.children) : MARKERS.test(node.type) ? [] : node,
  );
}

function stepsOf(node: SyntaxNode): TraversalStep[] {
  switch (node.type) {
    case 'get_attr':
      return [{ kind: 'attribute', name: child(node, 'identifier')?.text ?? '' }];
    case 'new_index':
      return [{ kind: 'index', key: expressionOf(child(node, 'expression')) }];
    case 'legacy_index':
      return [{ kind: 'index', key: { kind: 'literal', value: Number(node.text.trim().slice(1)) } }];
    case 'attr_splat':
    case 'full_splat':
      return [{ kind: 'splat' }, ...node.children.flatMap(stepsOf)];
    default:
      return node.children.flatMap(stepsOf);
  }
}

function termOf(node: SyntaxNode): Expression {
  switch (node.type) {
    case 'numeric_lit':
      return { kind: 'literal', value: Number(node.text) };
    case 'bool_lit':
      return { kind: 'literal', value: node.text === 'true' };
    case 'null_lit':
      return { kind: 'literal', value: null };
    case 'string_lit':
      return { kind: 'literal', value: unquote(node.text.trim()) };
    case 'variable_expr':
      return { kind: 'name', name: child(node, 'identifier')?.text ?? '' };
    case 'tuple':
      return { kind: 'tuple', items: children(node, 'expression').map(expressionOf) };
    case 'object':
      return { kind: 'object', entries: children(node, 'object_elem').map(entryOf) };
    case 'function_call':
      return {
        kind: 'call',
        name: child(node, 'identifier')?.text ?? '',
        arguments: children(child(node, 'function_arguments'), 'expression').map(expressionOf),
      };
    case 'for_tuple_expr':
    case 'for_object_expr':
      return loopOf(node, 'for_intro');
    case 'template_for':
      return loopOf(node, 'template_for_start');
    case 'template_literal':
      return { kind: 'compound', parts: [] };
    default:
      return expressionOf(node);
  }
}

/** A bare word is the key itself; in parentheses it is an expression. */
function entryOf(node: SyntaxNode): { key: Expression; value: Expression } {
  const [keyNode, valueNode] = children(node, 'expression');
  const key = expressionOf(keyNode);
  const isBareWord = key.kind === 'name' && keyNode?.children[0]?.type === 'variable_expr';
  return { key: isBareWord ? { kind: 'literal', value: key.name } : key, value: expressionOf(valueNode) };
}

function loopOf(node: SyntaxNode, headType: string): Expression {
  const head = child(node, headType);
  const names = children(head, 'identifier').map(({ text }) => text);
  return {
    kind: 'for',
    valueName: names.pop() ?? '',
    keyName: names.pop() ?? null,
    collection: expressionOf(child(head, 'expression')),
    body: operandsOf(node.children.filter((each) => each !== head)).map(termOf),
  };
}
