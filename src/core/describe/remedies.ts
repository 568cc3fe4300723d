/** What the reader can do about a difference. */
import type { OrderResult, OutcomeResult } from '../analysis/divergences';
import type { Prediction } from '../analysis/predict';
import { at } from '../base/collections';
import { topOf } from '../base/paths';
import { blockOf, nameOf } from '../model/lookup';
import type { Settings } from '../model/settings';
import { createFirstOn, lifecycleHcl } from './hcl';
import { probeBlindSpot, sparingReason, type SparingReason } from './outcomes';
import { engineName } from './wording';

export function outcomeRemedy(prediction: Prediction, difference: OutcomeResult): Remedy {
  const { model } = prediction;
  const spared = sparingReason(difference);
  if (spared) return sparingRemedy(prediction, difference, spared);
  const [reason] = difference.pulumi.reasons;
  if (reason?.kind === 'condemned') {
    return {
      text: `Take ${reason.argument} from a variable or local and keep the order with depends_on, which never condemns. Or replace ${nameOf(model, reason.root)} create-first, if two of it can exist at once.`,
      hcl: createFirstOn(model, reason.root),
      experiment: { createFirst: [blockOf(model, reason.root).address] },
    };
  }
  if (reason?.kind === 'trigger-edited') {
    return {
      text: 'Remove the whole replace_triggered_by list in one apply and add the new one in the next: neither fires on Pulumi.',
    };
  }
  if (reason?.kind === 'reads') return followsFrom(nameOf(model, reason.source));
  return { text: 'There is no setting that removes this difference.' };
}

function followsFrom(source: string): Remedy {
  return { text: `There is nothing to change here: this follows from the difference over ${source}.` };
}

function sparingRemedy(
  { model, runs }: Prediction,
  { instances: [id = 0], world }: OutcomeResult,
  reason: SparingReason,
): Remedy {
  const source = nameOf(model, reason.source);
  const { action, createFirst } = at(world, reason.source);
  if (blockOf(model, reason.source).kind === 'data') {
    return {
      text: `Pass the value in as an argument, or narrow the depends_on, so that ${source} is read while planning.`,
    };
  }
  if (action === 'none') return followsFrom(source);
  if (reason.kind === 'trigger')
    return {
      text: `Name the whole of ${source} in replace_triggered_by to replace on both engines, or a configured attribute to replace on neither.`,
    };
  const text = `To keep it on ${engineName(runs.opentofu)} too, take ${reason.argument} from something that is known while planning, or ignore its changes.`;
  const hcl = lifecycleHcl(model, id, `ignore_changes = [${topOf(reason.argument)}]`);
  if (!createFirst || probeBlindSpot(model, id, reason)) return { text, hcl };
  return {
    text: `${text} To replace it on both, drop create_before_destroy from ${source}.`,
    hcl,
    experiment: { deleteFirst: [blockOf(model, reason.source).address] },
  };
}

export function orderRemedy({ model, runs }: Prediction, { rule, first, second }: OrderResult): Remedy {
  if (rule === 'through') return { text: 'There is nothing to change here: this follows from a different fate.' };
  const [dependent, dependency] =
    rule === 'decided-at-registration' ? [second.instance, first.instance] : [first.instance, second.instance];
  const isAboutEarlyDelete =
    rule === 'dying-dependent-gone' || rule === 'dependents-deleted-first' || rule === 'decided-at-registration';
  if (
    dependent === null ||
    dependency === null ||
    !isAboutEarlyDelete ||
    at(runs.opentofu.decisions, dependent).action !== 'replace'
  ) {
    return { text: 'There is no setting for this: it is how each engine orders such steps.' };
  }
  const { type, name, module } = blockOf(model, dependency);
  const { action, createFirst } = at(runs.opentofu.decisions, dependency);
  if (action === 'replace' && !createFirst && module === blockOf(model, dependent).module) {
    return {
      text: `Name ${type}.${name} in replace_triggered_by of ${nameOf(model, dependent)}, so that Pulumi also deletes it first.`,
      hcl: lifecycleHcl(model, dependent, `replace_triggered_by = [${type}.${name}]`),
    };
  }
  return {
    text: `Replace ${nameOf(model, dependent)} create-first, if two of it can exist at once. Both engines then delete the old one late.`,
    hcl: createFirstOn(model, dependent),
    experiment: { createFirst: [blockOf(model, dependent).address] },
  };
}

export interface Remedy {
  /** Says so when there is none. */
  text: string;
  hcl?: string;
  /** Settings to add to the present ones in order to try it. */
  experiment?: Partial<Pick<Settings, 'createFirst' | 'deleteFirst'>>;
}

/** What is said of a finding. */
export interface Wording {
  /** A few words for a list. */
  title: string;
  message: string;
  evidence: string[];
  remedy: Remedy;
}
