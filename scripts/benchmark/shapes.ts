/** Plans whose shape would make a careless analysis quadratic or overflow its stack. */
import type { PlanJson } from '../../src/core/input/plan-json';

interface Block {
  name: string;
  count?: number;
  /** The block whose ids its forcing argument reads. */
  reads?: Block;
}

export interface Shape {
  title: string;
  /** The tenfold size; the base is a tenth of it. */
  size: number;
  blocks(size: number): Block[];
}

export const SHAPES: Shape[] = [
  {
    title: '5,000 instances referring to 5,000',
    size: 5000,
    blocks(size) {
      const sources = { name: 'source', count: size };
      return [sources, { name: 'reader', count: size, reads: sources }];
    },
  },
  {
    title: 'a chain 10,000 deep',
    size: 10_000,
    blocks(size) {
      const chain: Block[] = [];
      while (chain.length < size) chain.push({ name: `link${chain.length}`, reads: chain.at(-1) });
      return chain;
    },
  },
  {
    title: '2,000 dependents of one root',
    size: 2000,
    blocks(size) {
      const root = { name: 'root' };
      return [root, ...Array.from({ length: size }, (_, index) => ({ name: `dependent${index}`, reads: root }))];
    },
  },
];

const addressOf = ({ name }: Block): string => `null_resource.${name}`;

/** Everything is replaced. Stored lists hold direct dependencies only: a deep chain's full lists would be a gigabyte. */
export function planOfShape(blocks: Block[]): PlanJson {
  const instances = blocks.flatMap((block) =>
    Array.from({ length: block.count ?? 1 }, (_, index) => {
      const from = !block.reads ? 'old' : block.reads.count ? 'a digest of all their ids' : `id-${block.reads.name}-0`;
      const before = { id: `id-${block.name}-${index}`, triggers: { from } };
      return { block, before, address: `${addressOf(block)}${block.count ? `[${index}]` : ''}` };
    }),
  );
  const referencesTo = (block: Block): string[] =>
    block.count ? [addressOf(block)] : [`${addressOf(block)}.id`, addressOf(block)];
  return {
    format_version: '1.2',
    planned_values: {},
    resource_changes: instances.map(({ block, before, address }) => ({
      address,
      action_reason: 'replace_because_cannot_update',
      change: {
        actions: ['delete', 'create'],
        before,
        after: { triggers: block.reads ? {} : { from: 'new' } },
        after_unknown: { id: true, triggers: block.reads ? { from: true } : {} },
        replace_paths: [['triggers']],
      },
    })),
    prior_state: {
      values: {
        root_module: {
          resources: instances.map(({ block, before, address }) => ({
            address,
            values: before,
            depends_on: block.reads && [addressOf(block.reads)],
          })),
        },
      },
    },
    configuration: {
      root_module: {
        resources: blocks.map((block) => ({
          address: addressOf(block),
          count_expression: block.count ? { constant_value: block.count } : undefined,
          expressions: { triggers: block.reads ? { references: referencesTo(block.reads) } : {} },
        })),
      },
    },
  };
}
