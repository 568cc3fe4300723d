import { at } from '../../base/collections';
import type { Edit } from '../../model/change';
import { blockOf, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Block, InstanceId } from '../../model/stack';
import { isCondemned, UNTOUCHED, type Decision, type Decisions } from '../decision';
import type { Caveat } from '../run';
import type { PulumiProfile } from './profiles';
import { oldState } from './state';

type Test = (model: Model, id: InstanceId, decision: Decision) => unknown;

const isDestroyed = ({ action }: Decision): boolean => action === 'replace' || action === 'delete';

/** In the order in which they are told. */
const CAVEATS: { kind: Caveat['kind']; onlyHcl?: true; applies: Test }[] = [
  {
    kind: 'forgotten',
    onlyHcl: true,
    applies: (model, id) => model.change.instances.get(id)?.presence === 'forgotten' && !blockOf(model, id).setsDestroy,
  },
  { kind: 'ephemeral', onlyHcl: true, applies: (model, id) => blockOf(model, id).kind === 'ephemeral' },
  {
    kind: 'importing',
    applies: (model, id, one) => at(model.instances, id).importing && one.action === 'replace' && !isCondemned(one),
  },
  { kind: 'protected', applies: (model, id, one) => isDestroyed(one) && oldState(model).entries.get(id)?.protect },
  {
    kind: 'prevent-destroy',
    onlyHcl: true,
    applies: (model, id, one) => blockOf(model, id).preventDestroy && isDestroyed(one) && !isCondemned(one),
  },
  { kind: 'drifted', applies: (model, id) => hasDrifted(model.change.instances.get(id)) },
  { kind: 'tainted', applies: (model, id) => plannedOf(model, id).actionReason === 'replace_because_tainted' },
];

/** What pulumi-hcl does not parse, whatever the change. */
const REJECTED: { kind: Caveat['kind']; applies: (block: Block) => unknown }[] = [
  { kind: 'enabled', applies: ({ setsEnabled }) => setsEnabled },
  { kind: 'keeps-old', applies: ({ setsDestroy }) => setsDestroy },
  { kind: 'actions', applies: ({ kind }) => kind === 'action' },
];

function rejections({ blocks }: Model): Caveat[] {
  return REJECTED.flatMap(({ kind, applies }) => {
    const found = blocks.flatMap((block, id) => (applies(block) ? id : []));
    return found.length ? { kind, blocks: found, instances: found.flatMap((id) => at(blocks, id).instances) } : [];
  });
}

function hasDrifted(edit: Edit | undefined): boolean {
  return edit?.presence === 'vanished' || [...(edit?.arguments?.values() ?? [])].some(({ drifted }) => drifted);
}

export function caveatsOf(model: Model, profile: PulumiProfile, decisions: Decisions): Caveat[] {
  const all = [...model.instances.keys()];
  const ofInstances = CAVEATS.filter(({ onlyHcl }) => !onlyHcl || profile.language === 'hcl')
    .map(({ kind, applies }) => ({
      kind,
      instances: all.filter((id) => applies(model, id, decisions.get(id) ?? UNTOUCHED)),
    }))
    .filter(({ instances }) => instances.length);
  return [...(profile.language === 'hcl' ? rejections(model) : []), ...ofInstances];
}
