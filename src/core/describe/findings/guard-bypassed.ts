import { decisionOf } from '../../analysis/findings/finding';
import type { GuardResult } from '../../analysis/findings/guard-bypassed';
import type { Prediction } from '../../analysis/predict';
import { blockOf, nameOf } from '../../model/lookup';
import { blockWith } from '../hcl';
import type { Wording } from '../remedies';
import { byCount, describeInstances, examples, shortName } from '../wording';

export function describeBypassedGuard(
  prediction: Prediction,
  { cases, instances: ids, causedBy: roots }: GuardResult,
): Wording {
  const { model, runs } = prediction;
  const [{ id, root }] = cases;
  const it = byCount(ids, 'it', 'them');
  const isRefused = model.plan?.errored || decisionOf(prediction, 'opentofu', id).remove !== null;
  return {
    title: `Pulumi destroys ${shortName(model, id)} despite prevent_destroy`,
    message:
      `${describeInstances(model, ids)} ${byCount(ids, 'has', 'have')} prevent_destroy, yet ${runs.pulumi.label} deletes ${it} ` +
      `along with ${describeInstances(model, roots)}, and its preview gives no warning. ` +
      `${runs.opentofu.label} ${isRefused ? 'refuses the plan' : `leaves ${it} alone`}.`,
    evidence: [
      ...examples(cases, ({ id: guarded, source, argument }) =>
        argument === undefined
          ? `${nameOf(model, guarded)} is replaced with ${nameOf(model, source)}.`
          : `${argument} of ${nameOf(model, guarded)} reads ${nameOf(model, source)}, which is deleted first.`,
      ),
      'On pulumi-hcl the guard works only once the run has reached the block, and this delete comes earlier.',
    ],
    remedy: {
      text: `Replace ${nameOf(model, root)} create-first, so that nothing is deleted with it. On Pulumi, protect makes the run fail instead; OpenTofu does not accept that block.`,
      hcl: blockWith(model, id, ['pulumi {', '  protect = true', '}']),
      experiment: { createFirst: [blockOf(model, root).address] },
    },
  };
}
