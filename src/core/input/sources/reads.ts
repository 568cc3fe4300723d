/** Where in a value, or in a block's arguments, each reference sits. */
import type { Read } from '../configuration';
import { distinct, iterate, NO_LOOPS, referencesOf, type Scope } from './expression-references';
import { blocksOf, wordOf, type Block, type Body, type Expression } from './syntax';

export function valueReads(value: Expression, at: string[] = [], blockDepth = 0, scope: Scope = NO_LOOPS): Read[] {
  const keyed: Read[] = [];
  const unkeyed: Expression[] = [];
  const split = (part: Expression): void => {
    if (part.kind === 'tuple') return part.items.forEach(split);
    if (part.kind !== 'object') return void unkeyed.push(part);
    for (const { key, value: item } of part.entries) {
      if (key.kind !== 'literal') unkeyed.push(key, item);
      else for (const read of valueReads(item, [...at, String(key.value)], blockDepth, scope)) keyed.push(read);
    }
  };
  split(value);
  if (keyed.length > 0 && unkeyed.length === 0) return keyed;
  return [{ at, blockDepth, references: distinct(unkeyed.flatMap((part) => referencesOf(part, scope))) }, ...keyed];
}

export function bodyReads(body: Body, at: string[] = [], scope: Scope = NO_LOOPS): Read[] {
  return [
    ...[...body.attributes].flatMap(([name, value]) => valueReads(value, [...at, name], at.length, scope)),
    ...body.blocks.flatMap((block) => blockReads(block, at, scope)),
  ];
}

function blockReads(block: Block, outer: string[], scope: Scope): Read[] {
  // A block named `_` holds arguments whose names the language reserves.
  if (block.type === '_') return bodyReads(block, outer, scope);
  if (block.type === 'dynamic') return dynamicReads(block, outer, scope);
  const at = [...outer, block.type];
  const reads = bodyReads(block, at, scope);
  return reads.length > 0 ? reads : [{ at, blockDepth: at.length, references: [] }];
}

function dynamicReads(block: Block, outer: string[], scope: Scope): Read[] {
  const [type = ''] = block.labels;
  const at = [...outer, type];
  const iterator = wordOf(block.attributes.get('iterator')) ?? type;
  let content: Read[] = [];
  const references = iterate(block.attributes.get('for_each') ?? { kind: 'tuple', items: [] }, scope, (loop) => {
    const within = new Map(scope).set(iterator, { loop, holds: 'both' });
    content = blocksOf(block, 'content').flatMap((each) => bodyReads(each, at, within));
  });
  return [{ at, blockDepth: at.length, references }, ...content];
}
