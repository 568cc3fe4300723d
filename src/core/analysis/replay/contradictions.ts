import { nameOf } from '../../describe/wording';
import type { Run, StepIndex } from '../../engines/run';
import type { InstanceId, Model } from '../../model/model';
import { at } from '../../base/collections';
import type { Entry } from './align';
import { doing, treated } from '../../describe/replay/phrases';
import type { RecordedRun } from '../../model/recordings';

/** A place where the run went against the prediction. */
export interface Contradiction {
  kind: 'fate' | 'order' | 'cycle' | 'unplanned';
  text: string;
  instance: InstanceId | null;
  /** In the recorded run. */
  step: StepIndex | null;
  /** The prediction was labelled as a guess there. */
  guessed: boolean;
}

function actionContradictions(model: Model, predicted: Run, run: Run): Contradiction[] {
  return run.decisions.flatMap((decision, instance): Contradiction[] => {
    const expected = at(predicted.decisions, instance);
    if (decision.action === expected.action && treated(decision) === treated(expected)) return [];
    const guessed = expected.basis === 'assumed';
    const text = `${nameOf(model, instance)} was ${treated(decision)}; Planwalk ${guessed ? 'guessed' : 'predicted'} it would be ${treated(expected)}.`;
    return [{ kind: 'fate', text, instance, step: decision.remove ?? decision.apply, guessed }];
  });
}

function orderContradictions(model: Model, entries: Entry[], explained: Set<InstanceId | null>): Contradiction[] {
  return entries.flatMap(({ step, operation, gates }, index): Contradiction[] => {
    if (!operation || !gates.inferred || gates.inferred.turn < operation.startTurn) return [];
    const firm = gates.guaranteed && gates.guaranteed.turn > operation.startTurn ? gates.guaranteed : null;
    const awaited = at(entries, (firm ?? gates.inferred).step);
    // A replacement in the other order is one contradiction, not two.
    if (awaited.step.instance === step.instance && explained.has(step.instance)) return [];
    const when =
      awaited.status === 'pending'
        ? 'which never started'
        : awaited.operation?.failed
          ? 'which failed'
          : 'which had not ended';
    const text = `Planwalk ${firm ? 'predicted' : 'guessed'} that ${doing(model, step)} waits for ${doing(model, awaited.step)}, ${when}. It did not wait.`;
    return [{ kind: 'order', text, instance: step.instance, step: index, guessed: !firm }];
  });
}

export function contradictionsOf(
  model: Model,
  predicted: Run,
  run: Run,
  entries: Entry[],
  log: RecordedRun,
): Contradiction[] {
  const nowhere = { instance: null, step: null, guessed: false };
  const decisions = actionContradictions(model, predicted, run);
  const found = [
    ...decisions,
    ...orderContradictions(model, entries, new Set(decisions.map(({ instance }) => instance))),
  ];
  if (predicted.cycle && log.operations.length > 0) {
    found.unshift({ kind: 'cycle', text: 'Planwalk predicted a cycle, yet the apply ran.', ...nowhere });
  }
  for (const stranger of log.strangers) {
    found.push({
      kind: 'unplanned',
      text: `The log has "${stranger}", and the plan has no such resource.`,
      ...nowhere,
    });
  }
  return found;
}
