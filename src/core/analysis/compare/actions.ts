import { UNTOUCHED, type Decision } from '../../engines/decision';
import { labelOf } from '../../model/lookup';
import type { InstanceId, Stack } from '../../model/stack';

/** The decisions of any run or engine, with the stack that they are about. */
export interface Decided {
  stack: Stack;
  /** By instance. */
  decisions: readonly Decision[];
}

export interface ActionDifference {
  /** In the left stack; in the right one, for an instance that only it has. */
  id: InstanceId;
  isOnlyRight: boolean;
  left: Decision;
  right: Decision;
}

/** The instances that two runs treat differently. They are matched by address, so the stacks need not be the same. */
export function compareActions(
  left: Decided,
  right: Decided,
  differ = (a: Decision, b: Decision): boolean => a.action !== b.action,
): ActionDifference[] {
  const isOneStack = left.stack.instances === right.stack.instances;
  const unmatched = new Map(isOneStack ? [] : right.stack.instances.map((instance, id) => [labelOf(instance), id]));
  const differences: ActionDifference[] = [];
  const compare = (id: InstanceId, isOnlyRight: boolean, one = UNTOUCHED, other = UNTOUCHED): void => {
    if (differ(one, other)) differences.push({ id, isOnlyRight, left: one, right: other });
  };
  left.stack.instances.forEach((instance, id) => {
    const counterpart = isOneStack ? id : unmatched.get(labelOf(instance));
    if (!isOneStack) unmatched.delete(labelOf(instance));
    compare(id, false, left.decisions[id], right.decisions[counterpart ?? -1]);
  });
  for (const id of unmatched.values()) compare(id, true, UNTOUCHED, right.decisions[id]);
  return differences;
}
