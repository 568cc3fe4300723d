/** Where the real Pulumi would refuse this change, which the run leaves out in order to show the rest. */
import { blockOf, describeInstances } from '../../model/lookup';
import type { Instance, InstanceId, Model } from '../../model/model';
import { at } from '../../base/collections';
import type { Decision } from '../run';
import { oldState } from './probe';
import type { PulumiProfile } from './profiles';

interface Caveat {
  onlyHcl?: true;
  applies(instance: Instance, decision: Decision, model: Model, id: InstanceId): boolean;
  text(subjects: string): string;
}

const isDestroyed = ({ action }: Decision): boolean => action === 'replace' || action === 'delete';
const isCondemned = ({ reasons }: Decision): boolean => reasons.some(({ kind }) => kind === 'condemned');

const CAVEATS: Caveat[] = [
  {
    onlyHcl: true,
    applies: ({ action }) => action === 'forget',
    text: (subjects) =>
      `pulumi-hcl rejects a removed block that keeps its object. Run pulumi state delete for ${subjects} first.`,
  },
  {
    onlyHcl: true,
    applies: (_, __, model, id) => blockOf(model, id).kind === 'ephemeral',
    text: (subjects) => `pulumi-hcl does not parse ephemeral blocks, such as ${subjects}.`,
  },
  {
    applies: ({ importing }, decision) => !!importing && decision.action === 'replace' && !isCondemned(decision),
    text: (subjects) => `Pulumi refuses to replace a resource while it is being imported: ${subjects}.`,
  },
  {
    applies: (_, decision, model, id) => isDestroyed(decision) && !!oldState(model).entries.get(id)?.protect,
    text: (subjects) => `Pulumi would stop with an error, because the stack protects ${subjects}.`,
  },
  {
    onlyHcl: true,
    applies: (_, decision, model, id) =>
      isDestroyed(decision) && !isCondemned(decision) && !!blockOf(model, id).preventDestroy,
    text: (subjects) => `Pulumi would refuse to delete ${subjects}, which has prevent_destroy.`,
  },
  {
    applies: ({ vanished, arguments: all }) => !!vanished || all.some(({ drifted }) => drifted),
    text: (subjects) => `Pulumi notices the drift on ${subjects} only if it is run with --refresh, which this assumes.`,
  },
  {
    applies: ({ actionReason }) => actionReason === 'replace_because_tainted',
    text: (subjects) => `A failed create does not taint on Pulumi. This assumes that ${subjects} is tainted there too.`,
  },
];

export function caveatsOf(model: Model, profile: PulumiProfile, decisions: Decision[]): string[] {
  return CAVEATS.flatMap(({ onlyHcl, applies, text }) => {
    if (onlyHcl && profile.language !== 'hcl') return [];
    const subjects = [...model.instances.keys()].filter((id) =>
      applies(at(model.instances, id), at(decisions, id), model, id),
    );
    return subjects.length ? [text(describeInstances(model, subjects))] : [];
  });
}
