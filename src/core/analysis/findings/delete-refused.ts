import { unique } from '../../base/collections';
import { ASSUMED, KNOWN } from '../../engines/confidence';
import { blockAddress, blockOf } from '../../model/lookup';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import type { Prediction } from '../predict';
import { rootsOf } from '../root-causes';
import { guardOf, outlivesDelete } from '../traits';
import { decisionOf, effectAt, foldCases, momentOf, runningSides, weakest, type Found } from './finding';

export interface RefusalCase {
  side: Side;
  instance: InstanceId;
  /** The provider's `guard`, its refusal unless `empty`, or the engine's own setting. */
  by: 'guard' | 'empty' | 'prevent_destroy' | 'protect';
  argument?: string;
}

export type RefusalResult = Found<'delete-refused', RefusalCase>;

export function findRefusedDeletes(prediction: Prediction): RefusalResult[] {
  const { model } = prediction;
  const cases = runningSides(prediction).flatMap((side) => refusalsOn(prediction, side));
  return foldCases(
    'delete-refused',
    cases,
    ({ instance, by }) => `${blockAddress(model, instance)} ${by}`,
    (group) => {
      const [{ side, instance, by }] = group;
      const decision = decisionOf(prediction, side, instance);
      return {
        // A replacement that stops there has already destroyed what depends on it.
        severity: decision.action === 'replace' ? 'high' : 'medium',
        sides: unique(group.map((one) => one.side)),
        instances: unique(group.map((one) => one.instance)),
        causedBy: rootsOf(prediction, side, instance),
        moment: momentOf(prediction, side, decision.remove),
        effects: group.flatMap((one) =>
          effectAt(
            one.side,
            decisionOf(prediction, one.side, one.instance).remove,
            by === 'prevent_destroy' && one.side === 'opentofu' ? 'blocks' : 'fails',
            one.instance,
            by === 'empty' ? 'unproven' : undefined,
          ),
        ),
        ...weakest([decision, by === 'empty' ? ASSUMED : KNOWN]),
      };
    },
  );
}

function refusalsOn({ model, runs }: Prediction, side: Side): RefusalCase[] {
  const { steps, caveats } = runs[side];
  const noted = (kind: string): Set<InstanceId> => new Set(caveats.find((caveat) => caveat.kind === kind)?.instances);
  const [isProtected, isPrevented] = [noted('protected'), noted('prevent-destroy')];
  return steps.flatMap(({ op, instance }): RefusalCase[] => {
    if (op !== 'delete' || instance === null) return [];
    if (isProtected.has(instance)) return [{ side, instance, by: 'protect' }];
    if (
      side === 'opentofu'
        ? blockOf(model, instance).preventDestroy && model.instances[instance]?.deposed === undefined
        : isPrevented.has(instance)
    )
      return [{ side, instance, by: 'prevent_destroy' }];
    const guard = guardOf(model, instance, 'refuses-delete') ?? guardOf(model, instance, 'refuses-unless-empty');
    if (!guard || outlivesDelete(model, instance)) return [];
    return [{ side, instance, by: guard.effect === 'refuses-delete' ? 'guard' : 'empty', argument: guard.argument }];
  });
}
