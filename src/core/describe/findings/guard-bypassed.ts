import { decisionOf } from '../../analysis/findings/finding';
import type { GuardResult } from '../../analysis/findings/guard-bypassed';
import type { Prediction } from '../../analysis/predict';
import { titleOf } from '../../model/lookup';
import { byCount, describeInstances, examples, shortName, type Wording } from '../wording';

export function describeBypassedGuard(
  prediction: Prediction,
  { cases, instances: ids, causedBy: roots }: GuardResult,
): Wording {
  const { model, runs, sides } = prediction;
  const [{ id }] = cases;
  const isRefused = model.plan?.errored || decisionOf(prediction, 'opentofu', id).remove !== null;
  return {
    title: `Pulumi destroys ${shortName(model, id)} despite prevent_destroy`,
    message:
      `Pulumi destroys ${describeInstances(model, ids)} along with ${describeInstances(model, roots)}, and its preview gives no warning.` +
      (sides.includes('opentofu')
        ? ` ${runs.opentofu.label} ${isRefused ? 'refuses the plan' : `keeps ${byCount(ids, 'it', 'them')}`}.`
        : ''),
    evidence: [
      ...examples(cases, ({ id: guarded, source, argument }) =>
        argument === undefined
          ? `${titleOf(model, guarded)} is replaced with ${titleOf(model, source)}.`
          : `${argument} of ${titleOf(model, guarded)} reads ${titleOf(model, source)}, which is destroyed first.`,
      ),
      'pulumi-hcl sees prevent_destroy only when it reaches the block, which is too late.',
    ],
    advice: 'Protect it in Pulumi’s state with `pulumi state protect`, so that the run fails instead.',
  };
}
