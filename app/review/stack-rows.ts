import {
  analyze,
  DEFAULT_SETTINGS,
  openStacks,
  summariseStack,
  summariseUnread,
  worstStackFirst,
  type Stacks,
  type StackSummary,
} from '../../src/core/api';

/** One that cannot be read has no `planName`. */
export type StackRow = StackSummary & { planName?: string };

/** One stack at a time, so that only its model is in memory. */
export async function stackRows({ read, unread }: Stacks): Promise<StackRow[]> {
  const rows: StackRow[] = unread.map(summariseUnread);
  for (const stack of read) {
    for (const { name, investigation } of (await openStacks({ read: [stack], unread: [] })).read)
      rows.push({ ...summariseStack(name, analyze(investigation.model, DEFAULT_SETTINGS)), planName: stack.planName });
  }
  return worstStackFirst(rows);
}
