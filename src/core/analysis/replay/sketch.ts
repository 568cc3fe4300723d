/** Runs for when there is no plan to predict from. */
import { at, groupBy } from '../../base/collections';
import { findComponents } from '../../base/graph';
import { stepsByInstance, type Run, type Step, type StepIndex, type Wait } from '../../engines/run';
import type { Model } from '../../model/model';
import { stepIdOf, type Intent, type RecordedPreview } from '../../model/recordings';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import { decisionFrom } from './recorded-run';

function dependenciesOf(model: Model, instance: InstanceId): InstanceId[] {
  return at(model.instances, instance).orderedAfter.flatMap(({ group }) => at(model.groups, group));
}

/** The steps one after another, a second each, with the waits that the files bear out. Repeats are dropped. */
export function sketchRun(model: Model, side: Side, label: string, intents: Intent[]): Run {
  const steps: Step[] = [];
  const applies = new Map<InstanceId, StepIndex>();
  const removals = new Map<InstanceId, StepIndex>();
  const waitOn = (on: StepIndex | undefined, rule: Wait['rule']): Wait[] =>
    on === undefined ? [] : [{ on, rule, certainty: 'guaranteed' }];
  for (const [id, { op, instance }] of new Map(intents.map((intent) => [stepIdOf(model, intent), intent]))) {
    const waits =
      op === 'delete'
        ? waitOn(applies.get(instance), 'create-before-delete')
        : [
            ...waitOn(removals.get(instance), 'delete-before-create'),
            ...dependenciesOf(model, instance).flatMap((other) => waitOn(applies.get(other), 'reference')),
          ];
    const start = steps.length;
    (op === 'delete' ? removals : applies).set(instance, start);
    steps.push({ id, op, instance, waits, start, end: start + 1, failed: false, timing: 'estimated' });
  }
  const byInstance = stepsByInstance(steps);
  const decisions = model.instances.map((_, id) => ({
    ...decisionFrom(steps, byInstance.get(id) ?? [], undefined),
    basis: 'known' as const,
  }));
  const engine = side === 'opentofu' ? 'opentofu' : 'pulumi-hcl';
  return { engine, label, recorded: false, steps, decisions, cycle: null, duration: steps.length, caveats: [] };
}

/** A saved plan orders only each resource's own steps. Dependencies go first here, and trailing deletes last. */
export function inPlayableOrder(model: Model, { source, operations }: RecordedPreview): Intent[] {
  if (source === 'preview') return operations;
  const byInstance = groupBy(operations, ({ instance }) => instance);
  const { order } = findComponents(model.instances.length, (id) => dependenciesOf(model, id));
  const ordered = order.flatMap((id) => byInstance.get(id) ?? []);
  const trails = (intent: Intent): boolean =>
    intent.op === 'delete' && byInstance.get(intent.instance)?.at(-1) === intent;
  return [...ordered.filter((intent) => !trails(intent)), ...ordered.filter(trails).toReversed()];
}
