/** Follows a change from reader to reader, so that the work is in proportion to what it reaches. */
import TinyQueue from 'tinyqueue';
import { at, isFirstVisit, perObject, pushTo } from '../base/collections';
import { BlockGraph } from '../model/block-graph';
import { groupsByMember, originsOf } from '../model/lookup';
import type { GroupId, InstanceId, Stack } from '../model/stack';

const dependencyOrder = perObject((blocks: Stack['blocks']) => {
  const sorted = new BlockGraph(blocks).components().order;
  const order = sorted.flatMap((node) => blocks[node]?.instances ?? []);
  const ranks = new Int32Array(order.length);
  order.forEach((id, rank) => (ranks[id] = rank));
  return { order, ranks };
});

/** Each instance after those that it reads; all of them, unless some are given. */
export function inDependencyOrder({ blocks }: Stack, some?: Iterable<InstanceId>): readonly InstanceId[] {
  const { order, ranks } = dependencyOrder(blocks);
  return some ? [...some].sort((a, b) => ranks[a]! - ranks[b]!) : order;
}

const readersByGroup = perObject((instances: Stack['instances']) => {
  const readers = new Map<GroupId, InstanceId[]>();
  instances.forEach((instance, id) => {
    for (const { group } of originsOf(instance)) pushTo(readers, group, id);
    for (const group of instance.mayRead ?? []) pushTo(readers, group, id);
  });
  return readers;
});

/** Visits the seeds in dependency order, once each. `visit` gives the instances that it changed, whose readers follow. */
export function propagate(
  stack: Stack,
  seeds: Iterable<InstanceId>,
  visit: (id: InstanceId) => readonly InstanceId[],
): void {
  const { order, ranks } = dependencyOrder(stack.blocks);
  const queued = new Set(seeds);
  const queue = new TinyQueue(Array.from(queued, (id) => ranks[id]!));
  const followed = new Set<GroupId>();
  const [groups, readers] = [groupsByMember(stack.groups), readersByGroup(stack.instances)];
  for (let rank = queue.pop(); rank !== undefined; rank = queue.pop()) {
    for (const changed of visit(at(order, rank))) {
      for (const group of groups.get(changed) ?? []) {
        if (!isFirstVisit(followed, group)) continue;
        for (const reader of readers.get(group) ?? []) if (isFirstVisit(queued, reader)) queue.push(ranks[reader]!);
      }
    }
  }
}
