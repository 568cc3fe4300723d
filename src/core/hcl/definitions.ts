/** What a module defines, by name. */
import { perObject } from '../base/collections';
import { blocksOf, type Block, type Body, type Expression } from './syntax';

export interface Definitions {
  /** `aws_vpc.main`, `data.aws_ami.base`. Those inside `check` blocks are here too. */
  resources: Map<string, Block>;
  locals: Map<string, Expression>;
  variables: Map<string, Block>;
  outputs: Map<string, Block>;
  calls: Map<string, Block>;
}

export function resourceName({ type, labels }: Block): string {
  return [...(type === 'resource' ? [] : [type]), ...labels].join('.');
}

export const definitionsOf = perObject((module: Body): Definitions => {
  const named = (type: string): Map<string, Block> =>
    new Map(blocksOf(module, type).map((block) => [block.labels[0] ?? '', block]));
  const checked = blocksOf(module, 'check').flatMap((check) => blocksOf(check, 'data'));
  const resources = [...blocksOf(module, 'resource', 'data', 'ephemeral', 'action'), ...checked];
  return {
    resources: new Map(resources.map((block) => [resourceName(block), block])),
    locals: new Map(blocksOf(module, 'locals').flatMap((block) => [...block.attributes])),
    variables: named('variable'),
    outputs: named('output'),
    calls: named('module'),
  };
});

const REPEATING = ['count', 'for_each', 'depends_on'];
const RESOURCE_META = new Set([...REPEATING, 'provider']);
const CALL_META = new Set([...REPEATING, 'source', 'version', 'providers']);
const META_BLOCKS = new Set(['lifecycle', 'provisioner', 'connection', '_']);

/** What a block gives to its provider or its module, without what the language keeps for itself. */
export const argumentsOf = perObject((block: Block): Body => {
  if (block.type === 'action') return blocksOf(block, 'config')[0] ?? { attributes: new Map(), blocks: [] };
  const meta = block.type === 'module' ? CALL_META : RESOURCE_META;
  // A block named `_` holds arguments whose names the language reserves.
  const escaped = blocksOf(block, '_');
  return {
    attributes: new Map([
      ...[...block.attributes].filter(([name]) => !meta.has(name)),
      ...escaped.flatMap(({ attributes }) => [...attributes]),
    ]),
    blocks: [...block.blocks.filter(({ type }) => !META_BLOCKS.has(type)), ...escaped.flatMap(({ blocks }) => blocks)],
  };
});

export interface Repetition {
  kind: 'count' | 'for_each' | 'enabled';
  expression: Expression;
}

export const repetitionOf = perObject((block: Block): Repetition | null => {
  for (const kind of ['for_each', 'count', 'enabled'] as const) {
    const expression = (kind === 'enabled' ? blocksOf(block, 'lifecycle')[0] : block)?.attributes.get(kind);
    if (expression) return { kind, expression };
  }
  return null;
});
