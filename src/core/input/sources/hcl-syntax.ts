/** From tree-sitter's HCL tree to `Body` and `Expression`. */
import { isSafeNumber } from 'lossless-json';
import { unquote } from '../../base/address';
import type { Block, Body, Expression, ForExpression, TraversalStep } from '../../hcl/syntax';
import { arrange, type Token } from './hcl-operators';
import { templateOf } from './hcl-templates';
import { child, children, type SyntaxNode } from './syntax-node';

const STEP_TYPES = new Set(['get_attr', 'index', 'splat']);
const WRAPPERS = new Set(['expression', 'conditional', 'operation', 'unary_operation', 'binary_operation']);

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

/** The grammar's own grouping of operators and steps is not the language's, so they are laid flat and grouped again. */
function expressionOf(node: SyntaxNode | undefined): Expression {
  const tokens: Token[] = [];
  let open: TraversalStep[] | undefined;
  const add = (nodes: SyntaxNode[]): void =>
    nodes.forEach((each, index) => {
      const last = tokens.at(-1);
      if (each.type === '(' || each.type === ')') return;
      if (WRAPPERS.has(each.type) && nodes[index - 1]?.type !== '(') return add(each.children);
      if (STEP_TYPES.has(each.type) && typeof last === 'object') {
        if (!open) tokens[tokens.length - 1] = { kind: 'traversal', root: last, steps: (open = []) };
        for (const step of stepsOf(each)) open.push(step);
        return;
      }
      open = undefined;
      tokens.push(/^\w/.test(each.type) ? termOf(each) : each.type);
    });
  add(node?.children ?? []);
  return arrange(tokens);
}

function stepsOf(node: SyntaxNode): TraversalStep[] {
  switch (node.type) {
    case 'get_attr':
      return [{ kind: 'attribute', name: child(node, 'identifier')?.text ?? '' }];
    case 'new_index':
      return [{ kind: 'index', key: expressionOf(child(node, 'expression')) }];
    case 'legacy_index':
      return [{ kind: 'index', key: { kind: 'literal', value: Number(node.text.trim().slice(1)) }, legacy: true }];
    case 'attr_splat':
    case 'full_splat':
      return [{ kind: 'splat', legacy: node.type === 'attr_splat' }, ...node.children.flatMap(stepsOf)];
    default:
      return node.children.flatMap(stepsOf);
  }
}

function termOf(node: SyntaxNode): Expression {
  switch (node.type) {
    case 'numeric_lit':
      // One that a double cannot hold is kept as its digits, as it is in a plan.
      return { kind: 'literal', value: isSafeNumber(node.text.trim()) ? Number(node.text) : node.text.trim() };
    case 'bool_lit':
      return { kind: 'literal', value: node.text.trim() === 'true' };
    case 'null_lit':
      return { kind: 'literal', value: null };
    case 'string_lit':
      return { kind: 'literal', value: unquote(node.text.trim()) };
    case 'quoted_template':
    case 'heredoc_template':
      return templateOf(node, expressionOf);
    case 'variable_expr':
      return { kind: 'name', name: child(node, 'identifier')?.text ?? '' };
    case 'tuple':
      return { kind: 'tuple', items: children(node, 'expression').map(expressionOf) };
    case 'object':
      return { kind: 'object', entries: children(node, 'object_elem').map(entryOf) };
    case 'function_call': {
      const list = child(node, 'function_arguments');
      return {
        kind: 'call',
        name: child(node, 'identifier')?.text ?? '',
        arguments: children(list, 'expression').map(expressionOf),
        expands: !!child(list, 'ellipsis'),
      };
    }
    case 'for_tuple_expr':
    case 'for_object_expr':
      return loopOf(node);
    default:
      return expressionOf(node);
  }
}

/** A bare word is the key itself; in parentheses it is an expression. */
function entryOf(node: SyntaxNode): { key: Expression; value: Expression } {
  const [keyNode, valueNode] = children(node, 'expression');
  const key = expressionOf(keyNode);
  const isBareWord = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u.test(keyNode?.text.trim() ?? '');
  return {
    key: isBareWord ? { kind: 'literal', value: keyNode?.text.trim() ?? '' } : key,
    value: expressionOf(valueNode),
  };
}

function loopOf(node: SyntaxNode): ForExpression {
  const head = child(node, 'for_intro');
  const names = children(head, 'identifier').map(({ text }) => text);
  const results = children(node, 'expression').map(expressionOf);
  const condition = child(node, 'for_cond');
  return {
    kind: 'for',
    valueName: names.pop() ?? '',
    keyName: names.pop() ?? null,
    collection: expressionOf(child(head, 'expression')),
    value: results.pop() ?? { kind: 'literal', value: null },
    key: results.pop(),
    groups: !!child(node, 'ellipsis'),
    condition: condition && expressionOf(child(condition, 'expression')),
  };
}
