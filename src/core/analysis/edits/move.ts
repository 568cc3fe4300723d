/** What `moved` blocks do to a plan. */
import { at, remember, unique } from '../../base/collections';
import { overlaps } from '../../base/paths';
import type { Assumptions } from '../../engines/assumptions';
import { changeForces } from '../../engines/forcing';
import { oldState } from '../../engines/pulumi/state';
import { mergeEdits, type ArgumentEdit } from '../../model/change';
import { argumentEditOf, isInState, NO_OP, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Rename } from '../../model/names';
import type { ConfigEdit } from '../../model/settings';
import type { GroupId, InstanceId } from '../../model/stack';
import type { Rewrite } from './rewrite';

/** The objects at an instance's address, or inside a module instance, each with its new address. */
export function movedBy({ instances }: Model, { address, target }: ConfigEdit): [InstanceId, string][] {
  return instances.flatMap((instance, id): [InstanceId, string][] => {
    const isMoved = instance.address === address || instance.address.startsWith(`${address}.`);
    return isMoved && instance.existed && instance.deposed === undefined
      ? [[id, `${target}${instance.address.slice(address.length)}`]]
      : [];
  });
}

/** The old and the new address of one object, if the plan shows how their settings compare. */
export function renameTo(model: Model, from: InstanceId, address: string): Rename | undefined {
  return model
    .names()
    .renames.find((one) => one.from === from && at(model.instances, one.to).address === address && one.differing);
}

export function move(rewrite: Rewrite, given: Model, edits: ConfigEdit[], assumptions: Assumptions): void {
  const moves = edits.flatMap((edit) => movedBy(given, edit));
  const rekeyed = new Set<InstanceId>();
  const successors = new Map<InstanceId, InstanceId>();
  for (const [from, address] of moves) {
    const rename = renameTo(given, from, address);
    if (rename) {
      successors.set(from, rename.to);
      adopt(rewrite, given, rename, assumptions);
    } else {
      rekeyed.add(from);
      rewrite.setInstance(from, { address, previousAddress: at(given.instances, from).address });
      rewrite.setPlanned(from, NO_OP, {});
    }
  }
  checkReaders(rewrite, given, new Map(Array.from(successors, ([from, to]) => [to, from])));
  // Once a list's items have keys of their own, the one that left is all that is destroyed.
  const blocks = new Set(Array.from(rekeyed, (id) => at(given.instances, id).block));
  const lists = unique(moves.filter(([id]) => rekeyed.has(id)).map(([id]) => listOf(given, id)));
  for (const id of [...blocks].flatMap((block) => at(given.blocks, block).instances)) {
    if (!rekeyed.has(id) && isInState(given, id) && lists.includes(listOf(given, id)))
      rewrite.setPlanned(id, { ...NO_OP, action: 'delete' }, { presence: 'removed' });
  }

  const follow = (id: InstanceId): InstanceId => successors.get(id) ?? id;
  const { pulumiState } = given;
  const entries = pulumiState.entries.map((entry) => ({ ...entry, instance: follow(entry.instance) }));
  rewrite.model = { ...rewrite.model, pulumiState: { ...pulumiState, entries } };
  rewrite.setNames(({ renames, shifts, holds, guards }) => ({
    renames: renames.filter(({ from }) => !successors.has(from) && !rekeyed.has(from)),
    shifts: shifts.filter(({ items }) => !items.every(({ from }) => rekeyed.has(from))),
    holds: holds.map((hold) => ({ ...hold, holder: follow(hold.holder), target: follow(hold.target) })),
    guards: guards.map((guard) => ({ ...guard, instance: follow(guard.instance) })),
  }));
}

/**
 * A move spares a reader of the new address only if it used to read the old object. One that never depended on that, or
 * whose new value is known, still changes. If its old value does not show what it read, sparing it is a guess.
 */
function checkReaders(rewrite: Rewrite, given: Model, predecessors: Map<InstanceId, InstanceId>): void {
  const formerly = new Map<GroupId, Set<InstanceId>>();
  const movedInto = (group: GroupId): Set<InstanceId> =>
    remember(formerly, group, () => new Set(at(given.groups, group).flatMap((id) => predecessors.get(id) ?? [])));
  for (const id of rewrite.model.planned.keys()) {
    const { existed, storedDependencies, arguments: all } = at(rewrite.model.instances, id);
    const planned = plannedOf(rewrite.model, id);
    const stored = given.dependencyLists[storedDependencies ?? -1];
    const inputs = oldState(given).entries.get(predecessors.get(id) ?? id)?.inputs ?? [];
    const rewritten = new Map<string, ArgumentEdit>();
    let isGuessed = false;
    for (const { path, origins } of existed ? all.filter((one) => planned.arguments.has(one.path)) : []) {
      const shown = inputs.flatMap((input) => (overlaps(input.path, path) ? at(given.groups, input.group) : []));
      for (const old of origins.map(({ group }) => movedInto(group))) {
        const [first] = old;
        if (first === undefined) continue;
        const isUnknown = planned.arguments.get(path)?.planned === 'unknown';
        if (isUnknown && shown.some((one) => old.has(one))) continue;
        if (isUnknown && (!stored || stored.includes(at(given.instances, first).block))) isGuessed = true;
        else rewritten.set(path, { ...argumentEditOf(rewrite.model, id, path), rewritten: true });
      }
    }
    if (!isGuessed && !rewritten.size) continue;
    const edit = mergeEdits(rewrite.model.change.instances.get(id), { arguments: rewritten });
    rewrite.setPlanned(id, isGuessed ? { guesses: [], ...planned } : planned, edit);
  }
}

/** The address with its last numeric index left out. */
function listOf({ instances }: Model, id: InstanceId): string {
  return at(instances, id).address.replace(/\["?\d+"?\](?!.*\["?\d+"?\])/s, '[]');
}

/** The new address takes over the old object, and only the settings that differ are left to plan. */
function adopt(rewrite: Rewrite, given: Model, { from, to, differing = [] }: Rename, assumptions: Assumptions): void {
  const { address, storedDependencies } = at(given.instances, from);
  rewrite.setInstance(from, { existed: false });
  rewrite.setPlanned(from, { ...NO_OP, action: 'other' }, {});
  rewrite.setInstance(to, { existed: true, previousAddress: address, storedDependencies });

  // A value that was unknown stays so, unless what it reads is moved too.
  const unknown = [...plannedOf(given, to).arguments].filter(([, { planned }]) => planned === 'unknown');
  const action = unknown.some(([path]) => changeForces(given, assumptions, to, path).forces) ? 'replace' : 'update';
  rewrite.setPlanned(to, unknown.length ? { ...NO_OP, action, arguments: new Map(unknown) } : NO_OP, {});
  for (const path of differing) rewrite.setArgument(to, path, {});
  if (differing.length)
    rewrite.added.set(to, {
      arguments: new Map(differing.map((path): [string, ArgumentEdit] => [path, { rewritten: true }])),
    });
}
