/** Says why the engines treat a resource differently. */
import type { OutcomeResult } from '../analysis/divergences';
import type { Prediction } from '../analysis/predict';
import { at } from '../base/collections';
import { TERRAFORM_DATA } from '../catalog/built-in';
import { hasSource, type Reason, type Source } from '../engines/decision';
import { blockOf, propertyOf, speaksPulumi, titleOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { InstanceId } from '../model/stack';
import { reasonInWords } from './reasons';
import { describeInstances, DOES, engineName, localName, sourceName } from './wording';

type SparingReason = Extract<Reason, { how: string }>;

/** The value that OpenTofu feared would change, and that Pulumi finds the same. */
function sparingReason({ pulumi, opentofu }: OutcomeResult): SparingReason | undefined {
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
    action === 'none' ? `keeps ${them}` : `${action === 'update' ? 'only ' : ''}${DOES[action]} ${them}`;

  const spared = sparingReason(difference);
  if (spared) {
    const place = spared.kind === 'reads' ? propertyOf(model, id, spared.argument) : 'its trigger';
    const planned = `${tool} ${DOES[opentofu]} ${subjects}: ${place} reads ${sourceName(model, spared, id)}, which is known after apply.`;
    if (at(world, spared.source).action === 'none' && blockOf(model, spared.source).kind === 'resource') {
      return `${planned} Pulumi does not change ${localName(model, spared.source)}, and so ${leaves(pulumi.action)}.`;
    }
    const blind = isDeleteFirst(difference, spared) ? probeBlindSpot(model, id, spared) : null;
    const aside = blind ? ` ${blind}.` : '';
    return `${planned} Pulumi waits for the real value, and ${leaves(pulumi.action)}.${aside}`;
  }

  const [reason] = pulumi.reasons;
  if (reason?.kind === 'condemned') {
    return (
      `Pulumi destroys ${subjects} along with ${titleOf(model, reason.root)}, without comparing values: ${propertyOf(model, id, reason.argument)} reads ${sourceName(model, reason, id)} and forces replacement. ` +
      `That value stays the same, so ${tool} ${leaves(opentofu)}.`
    );
  }

  const why = reason ? `: ${reasonInWords(model, world, id, reason)}` : '';
  const upstream =
    reason && hasSource(reason) && reason.kind === 'reads' ? ' That value changes on Pulumi only, so' : '';
  return `Pulumi ${DOES[pulumi.action]} ${subjects}${why}.${upstream} ${tool} ${leaves(opentofu)}.`;
}

function isDeleteFirst({ world }: OutcomeResult, { source }: Source): boolean {
  const { action, createFirst } = at(world, source);
  return action === 'replace' && !createFirst;
}

/** Why Pulumi's probe cannot see that this reference forces replacement, if it cannot. */
function probeBlindSpot(model: Model, id: InstanceId, reason: SparingReason): string | null {
  if (blockOf(model, id).type === TERRAFORM_DATA)
    return 'Pulumi never destroys terraform_data along with its dependency';
  if (reason.kind === 'trigger') return 'Pulumi compares an attribute in replace_triggered_by only afterwards';
  if (at(model.instances, id).arguments.some(({ path, nested }) => nested && path === reason.argument))
    return 'Pulumi overlooks references in nested blocks when it destroys dependents';
  return reason.argument.includes('.') ? 'Pulumi overlooks keys inside an object when it destroys dependents' : null;
}

export function outcomeAdvice({ model }: Prediction, difference: OutcomeResult): string {
  const reason = sparingReason(difference) ?? difference.pulumi.reasons[0];
  if (speaksPulumi(model))
    return reason?.kind === 'condemned'
      ? `Set ${propertyOf(model, at(difference.instances, 0), reason.argument)} from a plain value, and keep the order with dependsOn. Run that edit on its own first.`
      : 'This matters only if you move the stack to OpenTofu.';
  if (reason?.kind === 'trigger-edited')
    return 'Remove the replace_triggered_by list in one apply, and add the new one in the next.';
  if (reason?.kind === 'condemned')
    return `Set ${reason.argument} from a variable, and keep the order with depends_on. Apply that edit on its own first.`;
  if (!reason || !hasSource(reason)) return 'No setting removes this difference.';
  const source = titleOf(model, reason.source);
  if (blockOf(model, reason.source).kind === 'data')
    return `Pass the value in, so that ${source} need not wait for the apply.`;
  if (at(difference.world, reason.source).action === 'none' || !sparingReason(difference))
    return `This follows from the difference over ${source}.`;
  return reason.kind === 'reads'
    ? `Set ${reason.argument} from something that is known while planning.`
    : `Name the whole of ${source} in replace_triggered_by, and both engines replace it.`;
}
