import { at, remember } from '../base/collections';
import type { GroupId, InstanceId } from './stack';

/** Numbers lists of instances, so that equal lists share one number. */
export class Groups {
  readonly lists: InstanceId[][] = [];
  private readonly ids = new Map<string | number, GroupId>();

  constructor(existing: readonly InstanceId[][] = []) {
    for (const members of existing) this.ids.set(keyOf(members), this.lists.push(members) - 1);
  }

  of(members: InstanceId[]): GroupId {
    return remember(this.ids, keyOf(members), () => this.lists.push(members) - 1);
  }
}

function keyOf(members: InstanceId[]): string | number {
  return members.length === 1 ? at(members, 0) : members.join();
}
