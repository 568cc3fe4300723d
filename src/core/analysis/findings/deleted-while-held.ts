import { livesIn, traitsOf } from '../../catalog/traits';
import { ASSUMED, KNOWN } from '../../engines/confidence';
import type { Run, Side, StepIndex } from '../../engines/run';
import { blockOf, describeInstances } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Hold } from '../../model/names';
import { at, remember, unique } from '../../base/collections';
import type { Prediction, Remedy } from '../analysis';
import { nameOf } from '../../describe/wording';
import { changesArgument } from './holding';
import type { Finding, Severity } from './finding';
import { blockWith, createFirstOn, lifecycle, referenceTo } from '../../describe/hcl';
import { keptNameOf } from './kept-name';
import { precedes } from './order';
import * as parts from './parts';

/** The service `refuses` the delete, or the holder `breaks`, or it is `swept` away with its parent. */
type Harm = 'refuses' | 'breaks' | 'swept';

interface Case extends Hold {
  sides: parts.Some<Side>;
  harm: Harm;
}

const HARMS: Record<Harm, string> = {
  refuses: 'The service refuses such a delete, so the apply stalls or fails there.',
  breaks: 'The delete may be refused; if it goes through, the holder points at nothing meanwhile.',
  swept: 'The child goes with its parent, so its own delete finds nothing, which providers usually accept.',
};

export function findDeletedWhileHeld(prediction: Prediction): Finding[] {
  const { model } = prediction;
  const running = parts.runningSides(prediction);
  // By pair, because a provider may keep one pointer in two attributes.
  const cases = new Map<string, Case>();
  model.names.holds.forEach((hold) => {
    if (hold.need === 'loose') return;
    const sides = running.filter(
      (side) => isHeldAtDelete(prediction.runs[side], model, hold) && !isToldElsewhere(prediction, side, hold),
    );
    if (!parts.isSome(sides) || traitsOf(blockOf(model, hold.target).type).copiedOnUse) return;
    remember(cases, `${hold.holder} ${hold.target}`, () => ({ ...hold, sides, harm: harmOf(model, hold) }));
  });
  const keyOf = ({ target, sides, harm }: Case): string =>
    `${parts.blockAddress(model, target)} ${harm} ${sides.join()}`;
  return parts.foldBy([...cases.values()], keyOf).map(([key, group]) => describe(prediction, key, group));
}

/** The holder's delete, or the update that changes the argument. */
function releasingStep(run: Run, model: Model, { holder, argument }: Hold): StepIndex | null {
  const { action, apply, remove } = at(run.decisions, holder);
  if (action !== 'update') return action === 'forget' ? null : remove;
  return changesArgument(model, { holder, argument }) ? apply : null;
}

/** False when the target stays, or the holder is sure to let go in time. */
function isHeldAtDelete(run: Run, model: Model, hold: Hold): boolean {
  const { remove, action } = at(run.decisions, hold.target);
  if (remove === null || action === 'forget') return false;
  const release = releasingStep(run, model, hold);
  return release === null || !precedes(run, release, remove);
}

function isRacing(run: Run, model: Model, hold: Hold): boolean {
  const { remove } = at(run.decisions, hold.target);
  const release = releasingStep(run, model, hold);
  return remove !== null && release !== null && !precedes(run, remove, release);
}

function harmOf(model: Model, { holder, argument, target }: Hold): Harm {
  const { type } = blockOf(model, target);
  const { refusesWhileHeld, refusesWithChildren } = traitsOf(type);
  const lives = livesIn(blockOf(model, holder).type, argument, type);
  if (lives ? refusesWithChildren : refusesWhileHeld) return 'refuses';
  const isRepointed = at(model.instances, holder).action === 'update' && changesArgument(model, { holder, argument });
  return lives && !isRepointed ? 'swept' : 'breaks';
}

/** A child that is not deleted itself is a stale dependent, and a name that is kept under create-first is a collision. */
function isToldElsewhere(prediction: Prediction, side: Side, hold: Hold): boolean {
  if (parts.decisionOf(prediction, side, hold.holder).remove !== null) return false;
  const { action, createFirst } = parts.decisionOf(prediction, side, hold.target);
  if (action === 'replace' && createFirst && keptNameOf(prediction, hold.target)) return true;
  const { model, runs } = prediction;
  const { type } = blockOf(model, hold.target);
  const isChild = livesIn(blockOf(model, hold.holder).type, hold.argument, type) !== null;
  return isChild && !traitsOf(type).refusesWithChildren && releasingStep(runs[side], model, hold) === null;
}

function severityOf(prediction: Prediction, { harm, holder, sides: [side] }: Case): Severity {
  if (harm === 'refuses') return 'high';
  return harm === 'breaks' && parts.decisionOf(prediction, side, holder).remove === null ? 'medium' : 'low';
}

function describe(prediction: Prediction, key: string, cases: parts.Some<Case>): Finding {
  const { model } = prediction;
  const [first] = cases;
  const [side] = first.sides;
  const run = prediction.runs[side];
  const holders = unique(cases.map(({ holder }) => holder));
  const targets = unique(cases.map(({ target }) => target));
  const removal = at(run.decisions, first.target).remove;
  const release = releasingStep(run, model, first);
  const isRace = isRacing(run, model, first);
  const finding: Finding = {
    id: `deleted-while-held ${key}`,
    kind: 'deleted-while-held',
    severity: parts.worst(cases.map((one) => severityOf(prediction, one))),
    sides: first.sides,
    title: `${parts.shortName(model, first.target)} is deleted while ${parts.shortName(model, first.holder)} uses it`,
    message:
      `${parts.onEngines(prediction, first.sides)}, ${describeInstances(model, targets)} ` +
      `${isRace ? 'may be' : parts.byCount(targets, 'is', 'are')} deleted while ${describeInstances(model, holders)} still ` +
      `${parts.byCount(holders, 'uses', 'use')} ${parts.byCount(targets, 'it', 'them')}. ${HARMS[first.harm]}`,
    evidence: parts.examples(cases, (one) => evidenceOf(run, model, one)),
    remedy: remedyFor(prediction, first),
    instances: holders,
    causedBy: targets,
    moment: parts.momentOf(prediction, side, removal),
    ...parts.weakest([
      first.harm !== 'refuses' || isOrderGuessed(model, first) ? ASSUMED : KNOWN,
      ...[first.holder, first.target].map((id) => at(run.decisions, id)),
    ]),
  };
  if (isRace && removal !== null && release !== null)
    finding.unluckyOrder = [parts.stepId(run, removal), parts.stepId(run, release)];
  return finding;
}

/** Plan JSON does not say whether a removed resource was create-first. */
function isOrderGuessed(model: Model, { target, sides }: Case): boolean {
  const { action, createFirst } = at(model.instances, target);
  return sides.includes('opentofu') && action === 'delete' && createFirst === undefined;
}

function evidenceOf(run: Run, model: Model, hold: Hold): string {
  const step = releasingStep(run, model, hold);
  const held = `${nameOf(model, hold.holder)} holds ${nameOf(model, hold.target)} in ${hold.argument}`;
  if (step === null) return `${held}, and nothing in this apply changes that.`;
  const when = isRacing(run, model, hold) ? 'may come too late' : 'comes too late';
  return `${held}, and lets go at its own ${at(run.steps, step).op}, which ${when}.`;
}

function remedyFor(prediction: Prediction, { holder, target, sides: [side] }: Case): Remedy {
  const { model } = prediction;
  const [user, used] = [nameOf(model, holder), nameOf(model, target)];
  const { action, createFirst } = parts.decisionOf(prediction, side, target);
  if (action !== 'replace' || createFirst) {
    return { text: `Use two applies: first take ${used} out of ${user}, then let it be deleted.` };
  }
  const keepsName = keptNameOf(prediction, target) !== null;
  const reference = referenceTo(model, holder, target);
  if (keepsName && reference !== null && parts.decisionOf(prediction, side, holder).action === 'replace') {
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
    experiment: { createFirst: [parts.blockAddress(model, target)] },
  };
}
