/** The arguments that a block writes, and what each names. */
import { blocksOf, iteratorOf, type Block, type Body } from '../../hcl/syntax';
import type { Read } from '../configuration';
import { referencesOf } from './expression-references';

export function bodyReads(body: Body, at: string[] = [], bound: string[] = []): Read[] {
  return [
    ...Array.from(body.attributes, ([name, value]) => ({
      at: [...at, name],
      blockDepth: at.length,
      references: referencesOf(value, bound),
    })),
    ...body.blocks.flatMap((block) => blockReads(block, at, bound)),
  ];
}

function blockReads(block: Block, outer: string[], bound: string[]): Read[] {
  const isDynamic = block.type === 'dynamic';
  const at = [...outer, isDynamic ? (block.labels[0] ?? '') : block.type];
  const inside = isDynamic
    ? blocksOf(block, 'content').flatMap((content) => bodyReads(content, at, [...bound, iteratorOf(block)]))
    : bodyReads(block, at, bound);
  if (!isDynamic && inside.length) return inside;
  return [{ at, blockDepth: at.length, references: referencesOf(block.attributes.get('for_each'), bound) }, ...inside];
}
