/** A block's arguments as one object, in which each type of nested block is a list of objects. */
import { at, groupBy } from '../base/collections';
import type { Bindings, Expressions } from './expressions';
import { someOf } from './parts';
import { blocksOf, iteratorOf, type Block, type Body } from './syntax';
import { allOf } from './trail';
import { depending, isCompound, listOf, mappingOf, NULL, shapeOf, type Value } from './value';

interface Expansion {
  bodies: Value[];
  isWhole: boolean;
  /** The collection of a `dynamic` block. */
  over: Value;
}

export function bodyValue(expressions: Expressions, body: Body, bindings: Bindings | null): Value {
  const entries = new Map<string, Value>();
  for (const [name, expression] of body.attributes) entries.set(name, expressions.valueOf(expression, bindings));
  for (const [type, blocks] of groupBy(body.blocks, ({ type, labels }) =>
    type === 'dynamic' ? (labels[0] ?? '') : type,
  )) {
    const expansions = blocks.map((block) => expand(expressions, block, bindings));
    const bodies = expansions.flatMap((one) => one.bodies);
    const list = expansions.every(({ isWhole }) => isWhole) ? listOf(bodies) : someOf('blocks', bodies, () => bodies);
    entries.set(type, depending(list, 'selects', allOf(expansions.map(({ over }) => shapeOf(over)))));
  }
  return mappingOf(entries);
}

function expand(expressions: Expressions, block: Block, outer: Bindings | null): Expansion {
  if (block.type !== 'dynamic') return { bodies: [bodyValue(expressions, block, outer)], isWhole: true, over: NULL };
  const [forEach, contents] = [block.attributes.get('for_each'), blocksOf(block, 'content')];
  const over = forEach ? expressions.valueOf(forEach, outer) : NULL;
  if (!isCompound(over.data) || !contents.length) return { bodies: [], isWhole: true, over };
  const { results, isWhole } = expressions.rounds(over, (key, value) =>
    bodyValue(expressions, at(contents, 0), { name: iteratorOf(block), value: entryOf(key, value), outer }),
  );
  return { bodies: results, isWhole, over };
}

/** What `each`, or a `dynamic` block's iterator, holds. */
export function entryOf(key: Value, value: Value): Value {
  return mappingOf(new Map(Object.entries({ key, value })));
}
