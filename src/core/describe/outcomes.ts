/** Says why the engines treat a resource differently. */
import type { OutcomeResult } from '../analysis/divergences';
import type { Prediction } from '../analysis/predict';
import { at } from '../base/collections';
import { TERRAFORM_DATA } from '../catalog/built-in';
import { hasSource, type Reason, type Source } from '../engines/decision';
import { blockOf, nameOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { InstanceId } from '../model/stack';
import { reasonInWords } from './reasons';
import { describeInstances, DOES, engineName, localName, sourceName } from './wording';

export type SparingReason = Extract<Reason, { how: string }>;

/** The value that OpenTofu feared would change, and that Pulumi finds the same. */
export function sparingReason({ pulumi, opentofu }: OutcomeResult): SparingReason | undefined {
  if (opentofu === 'none' || pulumi.action === 'replace') return undefined;
  return pulumi.reasons.find((reason): reason is SparingReason => 'how' in reason && reason.how === 'same');
}

export function outcomeSentence({ model, runs }: Prediction, difference: OutcomeResult): string {
  const { instances, opentofu, pulumi, world } = difference;
  const id = at(instances, 0);
  const tool = engineName(runs.opentofu);
  const subjects = describeInstances(model, instances);
  const them = instances.length > 1 ? 'them' : 'it';
  const leaves = (action: typeof opentofu): string =>
    action === 'none' ? `leaves ${them} alone` : `${action === 'update' ? 'only ' : ''}${DOES[action]} ${them}`;

  const spared = sparingReason(difference);
  if (spared) {
    const place = spared.kind === 'reads' ? spared.argument : 'replace_triggered_by';
    const fear = `${tool} ${DOES[opentofu]} ${subjects} because ${place} reads ${sourceName(model, spared, id)}, which is unknown when it decides.`;
    if (at(world, spared.source).action === 'none' && blockOf(model, spared.source).kind === 'resource') {
      return `${fear} Pulumi does not change ${localName(model, spared.source)} at all, and so ${leaves(pulumi.action)}.`;
    }
    const blind = isDeleteFirst(difference, spared) ? probeBlindSpot(model, id, spared) : null;
    const aside = blind
      ? ` Deleting ${nameOf(model, spared.source)} first does not take ${them} along, because ${blind}.`
      : '';
    return `${fear} Pulumi decides on the real value, finds it the same, and ${leaves(pulumi.action)}.${aside}`;
  }

  const [reason] = pulumi.reasons;
  if (reason?.kind === 'condemned') {
    const chain = reason.source === reason.root ? '' : `, which is deleted along with ${nameOf(model, reason.root)}`;
    return (
      `Pulumi destroys and re-creates ${subjects} because the forcing argument ${reason.argument} reads ${sourceName(model, reason, id)}${chain}. ` +
      `Before a delete-first replacement it deletes every such dependent without comparing values. ${tool} sees that the value stays the same, and ${leaves(opentofu)}.`
    );
  }

  const why = reason ? ` because ${reasonInWords(model, world, id, reason)}` : '';
  const upstream =
    reason && hasSource(reason) && reason.kind === 'reads' ? ' That value changes on Pulumi only, so' : '';
  return `Pulumi ${DOES[pulumi.action]} ${subjects}${why}.${upstream} ${tool} ${leaves(opentofu)}.`;
}

function isDeleteFirst({ world }: OutcomeResult, { source }: Source): boolean {
  const { action, createFirst } = at(world, source);
  return action === 'replace' && !createFirst;
}

/** Why Pulumi's probe cannot see that this reference forces replacement, if it cannot. */
export function probeBlindSpot(model: Model, id: InstanceId, reason: SparingReason): string | null {
  if (blockOf(model, id).type === TERRAFORM_DATA)
    return 'terraform_data has no forcing input on Pulumi: triggers_replace is only a saved value, compared later';
  if (reason.kind === 'trigger') return 'an attribute in replace_triggered_by is only a saved value, compared later';
  if (at(model.instances, id).arguments.some(({ path, nested }) => nested && path === reason.argument)) {
    return 'Pulumi does not see a reference inside a nested block when it looks for dependents';
  }
  return reason.argument.includes('.')
    ? 'Pulumi does not see a forcing key inside an object when it looks for dependents'
    : null;
}
