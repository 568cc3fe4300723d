/** Groups a flat run of terms and operators by HCL's precedence. */
import type { Expression } from '../../hcl/syntax';

export type Token = Expression | string;

/** From the loosest to the tightest. */
const LEVELS = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];

export function arrange(tokens: Token[]): Expression {
  if (tokens.length === 1 && typeof tokens[0] === 'object') return tokens[0];
  let next = 0;

  function conditional(): Expression {
    const condition = binary(0);
    if (tokens[next] !== '?') return condition;
    next++;
    const whenTrue = conditional();
    next++;
    return { kind: 'conditional', condition, whenTrue, whenFalse: conditional() };
  }

  function binary(level: number): Expression {
    const operators = LEVELS[level];
    if (!operators) return unary();
    let left = binary(level + 1);
    for (
      let operator = tokens[next];
      typeof operator === 'string' && operators.includes(operator);
      operator = tokens[next]
    ) {
      next++;
      left = { kind: 'operation', operator, operands: [left, binary(level + 1)] };
    }
    return left;
  }

  function unary(): Expression {
    const token = tokens[next++] ?? { kind: 'literal', value: null };
    return typeof token === 'string' ? { kind: 'operation', operator: token, operands: [unary()] } : token;
  }

  return conditional();
}
