import { livesIn, traitsOf } from '../../catalog/traits';
import { ASSUMED, KNOWN } from '../../engines/confidence';
import type { Side } from '../../engines/run';
import { blockOf, describeInstances } from '../../model/lookup';
import type { InstanceId, Model } from '../../model/model';
import type { Hold } from '../../model/names';
import { groupBy, unique } from '../../base/collections';
import type { Prediction, Remedy } from '../analysis';
import { nameOf } from '../../describe/wording';
import type { Finding } from './finding';
import { blockWith, lifecycle, referenceTo } from '../../describe/hcl';
import { changesArgument } from './holding';
import * as parts from './parts';

interface Case extends Hold {
  /** The deleted parent. It is the target, or what the target lived in. */
  parent: InstanceId;
  listed: boolean;
}

export function findStaleDependents(prediction: Prediction): Finding[] {
  const { model } = prediction;
  const bySide = new Map(parts.runningSides(prediction).map((side) => [side, vanishing(prediction, side)]));
  const cases = new Map([...bySide.values()].flatMap((found) => [...found]));
  const sidesOf = ({ holder }: Case): Side[] => [...bySide.keys()].filter((side) => bySide.get(side)?.has(holder));
  return parts
    .foldBy([...cases.values()], (one) => `${parts.blockAddress(model, one.parent)} ${sidesOf(one).join()}`)
    .map(([key, group]) => describe(prediction, key, group, sidesOf(group[0])));
}

/** The objects that the engine takes to be there still, though what they lived in is gone. */
function vanishing(prediction: Prediction, side: Side): Map<InstanceId, Case> {
  const { model } = prediction;
  const stays = ({ holder }: Hold): boolean => parts.decisionOf(prediction, side, holder).remove === null;
  const holds = groupBy(model.names.holds.filter(stays), ({ target }) => target);
  const found = new Map<InstanceId, Case>();
  const gone = [...holds.keys()].filter((id) =>
    ['replace', 'delete'].includes(parts.decisionOf(prediction, side, id).action),
  );
  for (const id of gone) {
    for (const hold of holds.get(id) ?? []) {
      const { action } = parts.decisionOf(prediction, side, hold.holder);
      if (found.has(hold.holder) || (action !== 'none' && action !== 'update')) continue;
      // A child that refers to a create-first parent and stays the same means a kept name, which is a collision.
      const parent = parts.decisionOf(prediction, side, id);
      if (parent.action === 'replace' && parent.createFirst && !hold.bare) continue;
      const lives = livesIn(blockOf(model, hold.holder).type, hold.argument, blockOf(model, id).type);
      if (!lives || (action === 'update' && isRewritten(model, hold))) continue;
      found.set(hold.holder, { ...hold, parent: found.get(id)?.parent ?? id, listed: lives === 'listed' });
      if (!traitsOf(blockOf(model, hold.holder).type).outlivesParent) gone.push(hold.holder);
    }
  }
  return found;
}

/** An update that moves it to another parent, or that puts it whole, leaves it in place. */
function isRewritten(model: Model, hold: Hold): boolean {
  return changesArgument(model, hold) || traitsOf(blockOf(model, hold.holder).type).upserts === true;
}

function describe(prediction: Prediction, key: string, cases: parts.Some<Case>, sides: Side[]): Finding {
  const { model } = prediction;
  const [first] = cases;
  const [side = 'opentofu'] = sides;
  const children = cases.map(({ holder }) => holder);
  const parents = unique(cases.map(({ parent }) => parent));
  const listed = cases.some((one) => one.listed);
  const decision = parts.decisionOf(prediction, side, first.parent);
  const [lives, it, they] = children.length === 1 ? ['lives', 'it', 'it'] : ['live', 'them', 'they'];
  const isCutLoose = traitsOf(blockOf(model, first.holder).type).outlivesParent;
  const loss = isCutLoose ? 'will come loose' : listed ? 'will vanish' : 'may vanish';
  const renewed = prediction.sides.filter(
    (other) => parts.decisionOf(prediction, other, first.holder).action === 'replace',
  );

  return {
    id: `stale-dependent ${key}`,
    kind: 'stale-dependent',
    severity: listed ? 'high' : 'medium',
    sides,
    title: `${parts.shortName(model, first.holder)} ${loss} ${isCutLoose ? 'from' : 'with'} ${parts.shortName(model, first.parent)}`,
    message:
      `${describeInstances(model, children)} ${listed ? lives : `probably ${lives}`} in ${describeInstances(model, parents)}, ` +
      `which this plan ${decision.action === 'replace' ? 'deletes and creates again' : 'deletes'}. ` +
      `${parts.onEngines(prediction, sides)}, nothing restores ${it}: ${they} ` +
      `${loss} while the apply reports success, and only the next plan shows it.`,
    evidence: [
      ...parts.examples(
        cases,
        ({ holder, argument, target }) =>
          `${argument} of ${nameOf(model, holder)} names ${nameOf(model, target)}, and stays the same.`,
      ),
      ...renewed.map((other) => `${prediction.runs[other].label} replaces ${it} along with the parent.`),
      ...(traitsOf(blockOf(model, first.parent).type).refusesWithChildren
        ? ['Unless the delete is forced, the service may refuse it instead, because the parent is not empty.']
        : []),
    ],
    remedy: remedyFor(prediction, side, first),
    instances: children,
    causedBy: parents,
    moment: parts.momentOf(prediction, side, decision.remove),
    ...parts.weakest([listed ? KNOWN : ASSUMED, decision, parts.decisionOf(prediction, side, first.holder)]),
  };
}

function remedyFor(prediction: Prediction, side: Side, { holder, parent }: Case): Remedy {
  const { model } = prediction;
  const [child, name] = [nameOf(model, holder), nameOf(model, parent)];
  if (parts.decisionOf(prediction, side, parent).action !== 'replace') {
    return { text: `Keep ${name}, with a moved block if it only changes its address, or remove ${child} too.` };
  }
  const reference = referenceTo(model, holder, parent);
  if (reference === null) {
    return {
      text: `replace_triggered_by cannot reach into another module. Plan with -replace for ${child}, or apply twice.`,
    };
  }
  return {
    // Naming the whole resource would fire on every update of it as well.
    text: `Replace ${child} whenever ${name} is replaced. For this one apply, -replace does the same.`,
    hcl: blockWith(model, holder, lifecycle(`replace_triggered_by = [${reference}.id]`)),
  };
}
