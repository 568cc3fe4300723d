import { at, perObject } from '../../base/collections';
import { BlockGraph } from '../../model/block-graph';
import { blockOf, survives } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Side } from '../../model/settings';
import type { BlockId, InstanceId } from '../../model/stack';
import type { Prediction } from '../predict';

/** Naming more than this adds nothing, and the limit keeps the walk linear. */
const MOST_IMPOSERS = 4;

/** For each node of the block graph, the nearest dependents that declare create-first. */
function spread({ blocks }: Model, side: Side): Map<number, BlockId[]> {
  const graph = new BlockGraph(blocks, side === 'pulumi');
  const imposers = new Map<number, BlockId[]>();
  const pending = blocks.flatMap((block, id) => (block.declaresCreateFirst ? [{ node: id, imposer: id }] : []));
  for (const { node, imposer } of pending) {
    for (const dependency of graph.waitsOf(node)) {
      const found = imposers.get(dependency) ?? [];
      if (found.length >= MOST_IMPOSERS || found.includes(imposer)) continue;
      imposers.set(dependency, [...found, imposer]);
      pending.push({ node: dependency, imposer });
    }
  }
  return imposers;
}

const spreads = {
  opentofu: perObject((model: Model) => spread(model, 'opentofu')),
  pulumi: perObject((model: Model) => spread(model, 'pulumi')),
};

/** The dependents that make an instance create-first. Empty when it asks for that itself. */
export function imposersOf({ model, settings }: Prediction, side: Side, id: InstanceId): InstanceId[] {
  // A native Pulumi program is create-first by default, and the mode never spreads.
  if (blockOf(model, id).declaresCreateFirst || (side === 'pulumi' && settings.engine === 'pulumi-native')) return [];
  return (spreads[side](model).get(at(model.instances, id).block) ?? []).flatMap((block) =>
    at(model.blocks, block).instances.filter((one) => survives(model, one)),
  );
}
