import { at, groupBy } from '../base/collections';
import { findComponents, type Components, type Neighbours } from '../base/graph';
import type { Block, BlockId } from './stack';

/**
 * What each block waits for, as a graph in which a module call has two nodes: its start, numbered as the block, which
 * everything inside waits for, and its end, which waits for everything inside.
 */
export class BlockGraph {
  private readonly contents: Map<BlockId | null, BlockId[]>;

  /** With `startNeedsArguments`, a module starts only once all its arguments are ready, as on pulumi-hcl. */
  constructor(
    private readonly blocks: readonly Block[],
    private readonly startNeedsArguments = false,
  ) {
    this.contents = groupBy(blocks.keys(), (id) => at(blocks, id).module);
  }

  get size(): number {
    return this.blocks.length * 2;
  }

  components(): Components {
    return findComponents(this.size, this.waitsOf);
  }

  /** The node that a link to this block waits for. */
  nodeFor(id: BlockId): number {
    return at(this.blocks, id).kind === 'module' ? id + this.blocks.length : id;
  }

  contentsOf(module: BlockId | null): BlockId[] {
    return this.contents.get(module) ?? [];
  }

  readonly waitsOf: Neighbours = (node) => {
    const block = this.blocks[node];
    if (!block) {
      const call = node - this.blocks.length;
      const inside = this.contentsOf(call).filter((id) => isConfigured(at(this.blocks, id)));
      return inside.length ? [call, ...inside.map((id) => this.nodeFor(id))] : [call];
    }
    const waits = block.links.map(({ to }) => this.nodeFor(to));
    if (block.module !== null) waits.push(block.module);
    if (block.provider !== null) waits.push(block.provider);
    if (block.kind === 'module' && this.startNeedsArguments) {
      for (const id of this.contentsOf(node)) {
        const { kind, links } = at(this.blocks, id);
        if (kind === 'variable') for (const link of links) if (link.role === 'value') waits.push(this.nodeFor(link.to));
      }
    }
    return waits;
  };
}

/** Whether the new configuration has it. A local that the plan hides is there all the same. */
export function isConfigured({ definedBy, kind }: Block): boolean {
  return definedBy !== 'none' || kind === 'local';
}

export function isHiddenLocal({ kind, definedBy }: Block): boolean {
  return kind === 'local' && definedBy === 'none';
}
