import { blockOf, describeInstances } from '../../model/lookup';
import type { InstanceId } from '../../model/model';
import { unique } from '../../base/collections';
import type { Prediction } from '../analysis';
import { nameOf } from '../../describe/wording';
import type { Finding } from './finding';
import { blockWith } from '../../describe/hcl';
import * as parts from './parts';

interface Case {
  id: InstanceId;
  root: InstanceId;
  why: string;
}

export function findBypassedGuards(prediction: Prediction): Finding[] {
  const { model } = prediction;
  const guarded = model.blocks.flatMap(({ preventDestroy, instances }) => (preventDestroy ? instances : []));
  const cases = guarded.flatMap((id) => earlyDelete(prediction, id) ?? []);
  return parts
    .foldBy(cases, ({ root }) => parts.blockAddress(model, root))
    .map(([key, group]) => describe(prediction, key, group));
}

/** The guard is a hook that the program registers, so it misses a delete made before the program reaches the block. */
function earlyDelete(prediction: Prediction, id: InstanceId): Case | null {
  const { model } = prediction;
  const { reasons, remove, createFirst } = parts.decisionOf(prediction, 'pulumi', id);
  const [reason] = reasons;
  if (remove === null || createFirst || !reason || !('source' in reason)) return null;
  const source = nameOf(model, reason.source);
  if (reason.kind === 'condemned') {
    return {
      id,
      root: reason.root,
      why: `${reason.argument} of ${nameOf(model, id)} reads ${source}, which is deleted first.`,
    };
  }
  const isEarly = reason.kind === 'replace-with' && !parts.decisionOf(prediction, 'pulumi', reason.source).createFirst;
  return isEarly ? { id, root: reason.source, why: `${nameOf(model, id)} is replaced with ${source}.` } : null;
}

function describe(prediction: Prediction, key: string, cases: parts.Some<Case>): Finding {
  const { model, runs } = prediction;
  const [{ id, root }] = cases;
  const ids = cases.map((one) => one.id);
  const roots = unique(cases.map((one) => one.root));
  const it = parts.byCount(ids, 'it', 'them');
  const isRefused = model.plan?.errored || parts.decisionOf(prediction, 'opentofu', id).remove !== null;
  return {
    id: `guard-bypassed ${key}`,
    kind: 'guard-bypassed',
    severity: 'high',
    sides: ['pulumi'],
    title: `Pulumi destroys ${parts.shortName(model, id)} despite prevent_destroy`,
    message:
      `${describeInstances(model, ids)} ${parts.byCount(ids, 'has', 'have')} prevent_destroy, yet ${runs.pulumi.label} deletes ${it} ` +
      `along with ${describeInstances(model, roots)}, and its preview gives no warning. ` +
      `${runs.opentofu.label} ${isRefused ? 'refuses the plan' : `leaves ${it} alone`}.`,
    evidence: [
      ...parts.examples(cases, ({ why }) => why),
      'On pulumi-hcl the guard works only once the run has reached the block, and this delete comes earlier.',
    ],
    remedy: {
      text: `Replace ${nameOf(model, root)} create-first, so that nothing is deleted with it. On Pulumi, protect makes the run fail instead; OpenTofu does not accept that block.`,
      hcl: blockWith(model, id, ['pulumi {', '  protect = true', '}']),
      experiment: { createFirst: [blockOf(model, root).address] },
    },
    instances: ids,
    causedBy: roots,
    moment: parts.momentOf(prediction, 'pulumi', parts.decisionOf(prediction, 'pulumi', id).remove),
    ...parts.weakest(ids.map((one) => parts.decisionOf(prediction, 'pulumi', one))),
  };
}
