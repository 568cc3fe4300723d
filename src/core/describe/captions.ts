/** Says what a step does, and why it starts when it does. */
import { mainReason } from '../analysis/causes';
import type { Prediction } from '../analysis/predict';
import { at } from '../base/collections';
import { capitalise } from '../base/words';
import { isCondemned } from '../engines/decision';
import type { Run, Step, StepIndex } from '../engines/run';
import { reasonInWords } from './reasons';
import { decidingWait, waitersOf, type StepWait } from './waits';
import { addressOf, DOING, engineName, localName, stepName } from './wording';

const DOUBTS: Record<StepWait['certainty'], string> = {
  guaranteed: '',
  inferred: ' This order is inferred.',
  chance: ' Another run could order the two differently.',
};

export function explainStart({ model, settings }: Prediction, run: Run, index: StepIndex): string {
  const { start } = at(run.steps, index);
  if (run.cycle) return 'It never starts: the graph has a cycle.';
  const wait = decidingWait(run, index);
  const awaited = wait ? at(run.steps, wait.step) : null;
  if (start === null) {
    if (awaited && (awaited.failed || awaited.start === null)) {
      return `It never starts, because it waits for “${stepName(awaited)}”, which ${awaited.failed ? 'fails' : 'never starts either'}.`;
    }
    return run.engine === 'opentofu'
      ? 'It never starts.'
      : 'It never starts, because Pulumi starts nothing more after a failure.';
  }
  const isQueued = !run.recorded && start > (awaited?.end ?? 0);
  const queue = isQueued ? ` It then waits its turn, since only ${settings.parallelism} run at once.` : '';
  if (!wait || !awaited)
    return model.plan ? `It waits for no other step.${queue}` : 'These files do not show what it waited for.';
  return `It starts after “${stepName(awaited)}”, because ${wait.why}.${DOUBTS[wait.certainty]}${queue}`;
}

export function captionOf(prediction: Prediction, run: Run, index: StepIndex): string {
  const step = at(run.steps, index);
  if (step.op === 'join' || step.instance === null) return '';
  const isReplacement = at(run.decisions, step.instance).action === 'replace';
  const which = isReplacement ? (step.op === 'create' ? 'the new ' : 'the old ') : '';
  const what = `${DOING[step.op]} ${which}${addressOf(step)}`;
  const why = isReplacement && prediction.model.plan ? replacementCaption(prediction, run, index, step) : null;
  const reason = mainReason(at(run.decisions, step.instance));
  const tail = why ?? (reason ? `: ${reasonInWords(prediction.model, run.decisions, step.instance, reason)}` : '');
  return `${capitalise(what)}${tail}.${step.failed ? ' This step fails.' : ''}`;
}

/** The first half of a replacement gives the cause; the second half gives the order. */
function replacementCaption({ model }: Prediction, run: Run, index: StepIndex, step: Step): string | null {
  const decision = at(run.decisions, step.instance ?? -1);
  if (step.op === 'create')
    return decision.createFirst ? null : ', now that the old one is gone and what it reads is ready';
  if (decision.createFirst) {
    return run.engine === 'opentofu'
      ? ', now that the new one exists and its dependents have moved on'
      : `: ${engineName(run)} leaves old objects until every create and update is done`;
  }
  if (isCondemned(decision) || run.engine !== 'opentofu') return null;
  const held = waitersOf(run, index).find(
    ({ rule }) => rule === 'dying-dependent-gone' || rule === 'dependents-deleted-first',
  );
  const dependency = held && at(run.steps, held.step).instance;
  const reason = mainReason(decision);
  if (dependency == null || !reason) return null;
  return ` before ${localName(model, dependency)} is touched: ${reasonInWords(model, run.decisions, step.instance ?? -1, reason)}`;
}
