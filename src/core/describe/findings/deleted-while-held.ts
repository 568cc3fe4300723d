import {
  isRacing,
  releasingStep,
  type Harm,
  type HeldCase,
  type HeldResult,
} from '../../analysis/findings/deleted-while-held';
import { decisionOf } from '../../analysis/findings/finding';
import { keptNameOf } from '../../analysis/findings/kept-name';
import type { Prediction } from '../../analysis/predict';
import { at } from '../../base/collections';
import type { Run } from '../../engines/run';
import { blockAddress, nameOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Hold } from '../../model/names';
import { blockWith, createFirstOn, lifecycle, referenceTo } from '../hcl';
import type { Remedy, Wording } from '../remedies';
import { byCount, describeInstances, examples, onEngines, shortName } from '../wording';

export function describeDeletedWhileHeld(
  prediction: Prediction,
  { cases, instances: holders, causedBy: targets, unluckyOrder: isRace }: HeldResult,
): Wording {
  const { model } = prediction;
  const [first] = cases;
  const run = prediction.runs[first.sides[0]];
  return {
    title: `${shortName(model, first.target)} is deleted while ${shortName(model, first.holder)} uses it`,
    message:
      `${onEngines(prediction, first.sides)}, ${describeInstances(model, targets)} ` +
      `${isRace ? 'may be' : byCount(targets, 'is', 'are')} deleted while ${describeInstances(model, holders)} still ` +
      `${byCount(holders, 'uses', 'use')} ${byCount(targets, 'it', 'them')}. ${HARMS[first.harm]}`,
    evidence: examples(cases, (one) => evidenceOf(run, model, one)),
    remedy: remedyFor(prediction, first),
  };
}

const HARMS: Record<Harm, string> = {
  refuses: 'The service refuses such a delete, so the apply stalls or fails there.',
  breaks: 'The delete may be refused; if it goes through, the holder points at nothing meanwhile.',
  swept: 'The child goes with its parent, so its own delete finds nothing, which providers usually accept.',
};

function evidenceOf(run: Run, model: Model, hold: Hold): string {
  const step = releasingStep(run, model, hold);
  const held = `${nameOf(model, hold.holder)} holds ${nameOf(model, hold.target)} in ${hold.argument}`;
  if (step === null) return `${held}, and nothing in this apply changes that.`;
  const when = isRacing(run, model, hold) ? 'may come too late' : 'comes too late';
  return `${held}, and lets go at its own ${at(run.steps, step).op}, which ${when}.`;
}

function remedyFor(prediction: Prediction, { holder, target, sides: [side] }: HeldCase): Remedy {
  const { model } = prediction;
  const [user, used] = [nameOf(model, holder), nameOf(model, target)];
  const { action, createFirst } = decisionOf(prediction, side, target);
  if (action !== 'replace' || createFirst) {
    return { text: `Use two applies: first take ${used} out of ${user}, then let it be deleted.` };
  }
  const keepsName = keptNameOf(prediction, target) !== null;
  const reference = referenceTo(model, holder, target);
  if (keepsName && reference !== null && decisionOf(prediction, side, holder).action === 'replace') {
    return {
      text: `Tie ${user} to the whole of ${used}, so that it is deleted first.`,
      hcl: blockWith(model, holder, lifecycle(`replace_triggered_by = [${reference}]`)),
    };
  }
  return {
    text:
      `Replace ${used} create-first, so that ${user} moves over before the old one goes.` +
      (keepsName ? ' Give the new one another name too, or the two will collide.' : ''),
    hcl: createFirstOn(model, target),
    experiment: { createFirst: [blockAddress(model, target)] },
  };
}
