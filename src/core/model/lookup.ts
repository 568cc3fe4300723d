/** Questions about a finished model. */
import { at, groupBy, perObject, pushTo, unique } from '../base/collections';
import { listInWords, plural } from '../base/words';
import type { Block, GroupId, Instance, InstanceId, Model, Origin } from './model';

type Resources = Pick<Model, 'instances' | 'blocks'>;

/** Above this many, a block's address stands for its instances. */
export const MOST_LISTED_INSTANCES = 20;

export function labelOf({ address, deposed }: Instance): string {
  return deposed === undefined ? address : `${address} (deposed ${deposed})`;
}

export function blockOf(model: Resources, id: InstanceId): Block {
  return at(model.blocks, at(model.instances, id).block);
}

/** Whether the new configuration has this instance. */
export function survives({ action, deposed }: Instance): boolean {
  return action !== 'delete' && action !== 'forget' && deposed === undefined;
}

/** Everything that an instance reads or waits for. */
export function originsOf(instance: Instance): Origin[] {
  return [...instance.arguments.flatMap(({ origins }) => origins), ...instance.triggers, ...instance.orderedAfter];
}

const instancesByAddress = perObject((model: Resources) =>
  groupBy(model.instances.keys(), (id) => at(model.instances, id).address),
);

/** The instances at an instance's address, in a block, or in a block of one module instance. */
export function findInstances(model: Resources, address: string): InstanceId[] {
  return (
    instancesByAddress(model).get(address) ??
    model.blocks.find((block) => block.address === address && block.instances.length)?.instances ??
    model.instances.flatMap((instance, id) =>
      instance.address.startsWith(`${address}[`) || labelOf(instance) === address ? id : [],
    )
  );
}

/** "aws_vpc.main", "2 instances of aws_ebs_volume.store", "aws_vpc.main and 71 other resources". */
export function describeInstances(model: Resources, ids: readonly InstanceId[]): string {
  const byBlock = [...groupBy(ids, (id) => blockOf(model, id))];
  const phrases = byBlock
    .slice(0, byBlock.length > 2 ? 1 : 2)
    .map(([block, members]) =>
      members.length > 1
        ? `${plural(members.length, 'instance')} of ${block.address}`
        : labelOf(at(model.instances, at(members, 0))),
    );
  if (byBlock.length > 2) phrases.push(plural(ids.length - at(byBlock, 0)[1].length, 'other resource'));
  return listInWords(phrases);
}

export function foldAddresses(model: Resources, ids: readonly InstanceId[]): string[] {
  return [...groupBy(unique(ids), (id) => blockOf(model, id))].flatMap(([block, members]) =>
    members.length > MOST_LISTED_INSTANCES
      ? [block.address]
      : unique(members.map((id) => at(model.instances, id).address)),
  );
}

/** The groups that each instance is in. */
export const groupsByMember = perObject((groups: Model['groups']) => {
  const byMember = new Map<InstanceId, GroupId[]>();
  groups.forEach((members, group) => members.forEach((id) => pushTo(byMember, id, group)));
  return byMember;
});
