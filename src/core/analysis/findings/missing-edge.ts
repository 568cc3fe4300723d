import { at, perObject, remember, unique } from '../../base/collections';
import { reach } from '../../base/graph';
import { ASSUMED, KNOWN } from '../../engines/confidence';
import { BlockGraph, isHiddenLocal } from '../../model/block-graph';
import { blockAddress } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Mention, Need } from '../../model/names';
import type { Side } from '../../model/settings';
import { orderOf } from '../order';
import type { Prediction } from '../predict';
import {
  decisionOf,
  effectAt,
  foldCases,
  isSome,
  momentOf,
  readsHiddenLocal,
  runningSides,
  stepPair,
  type Effect,
  type Found,
  type Severity,
  type Some,
} from './finding';

/** `race`: both run, in any order. `early`: the holder always runs first. `stranded`: the holder does not follow at all. */
type Trouble = 'race' | 'early' | 'stranded';

export type MissingEdgeResult = Found<'missing-edge', MissingEdge>;

export interface MissingEdge extends Mention {
  trouble: Trouble;
  sides: Some<Side>;
  /** A local that the plan hides might order the two. */
  doubtful: boolean;
}

const SEVERITY: Record<Need, Severity> = { required: 'high', likely: 'medium', loose: 'low' };

export function findMissingEdges(prediction: Prediction): MissingEdgeResult[] {
  const { model } = prediction;
  const cases = model.names().mentions.flatMap((mention): MissingEdge[] => {
    const troubles = new Map(runningSides(prediction).map((side) => [side, troubleOn(prediction, side, mention)]));
    const sides = [...troubles.keys()].filter((side) => troubles.get(side));
    const trouble = [...troubles.values()].find(Boolean);
    if (!trouble || !isSome(sides)) return [];
    const upstream = upstreamOf(model, mention);
    if (upstream === 'target' && trouble !== 'race') return [];
    const doubtful = upstream === 'hidden';
    return doubtful && readsHiddenLocal(model, mention) ? [] : [{ ...mention, trouble, sides, doubtful }];
  });
  const keyOf = ({ target, need, trouble }: MissingEdge): string => `${blockAddress(model, target)} ${need} ${trouble}`;
  return foldCases('missing-edge', cases, keyOf, (group) => {
    const [{ holder, target, sides, trouble, outdated, need, doubtful }] = group;
    const run = prediction.runs[sides[0]];
    const [used, made] = [at(run.decisions, holder).apply, at(run.decisions, target)];
    return {
      severity: trouble === 'stranded' && !outdated ? 'medium' : SEVERITY[need],
      sides,
      instances: unique(group.map((one) => one.holder)),
      causedBy: unique(group.map((one) => one.target)),
      moment: momentOf(prediction, sides[0], used ?? made.remove),
      suspectedEdges: group.map((one) => ({ dependent: one.holder, dependency: one.target })),
      effects: need === 'required' ? group.flatMap((one) => failuresOf(prediction, one)) : [],
      unluckyOrder: trouble === 'race' ? stepPair(run, used, made.apply) : undefined,
      ...(need === 'required' && !doubtful ? KNOWN : ASSUMED),
    };
  });
}

function failuresOf(prediction: Prediction, edge: MissingEdge): Effect[] {
  return edge.sides.flatMap((side) => {
    const trouble = troubleOn(prediction, side, edge);
    const chance = trouble === 'race' ? 'race' : edge.doubtful ? 'unproven' : undefined;
    return trouble === 'stranded'
      ? []
      : effectAt(side, decisionOf(prediction, side, edge.holder).apply, 'fails', edge.holder, chance);
  });
}

function troubleOn(prediction: Prediction, side: Side, { holder, target, need, outdated }: Mention): Trouble | null {
  const made = decisionOf(prediction, side, target);
  if (made.apply === null || (made.action !== 'create' && made.action !== 'replace')) return null;
  if (outdated) return 'stranded';
  // Under create-first the name is answered for throughout.
  if (made.action === 'replace' && made.createFirst) return null;
  const { apply } = decisionOf(prediction, side, holder);
  if (apply === null) return made.action === 'replace' && need === 'required' ? 'stranded' : null;
  const order = orderOf(prediction.runs[side], made.apply, apply);
  if (order === 'after') return need === 'required' ? 'early' : null;
  return order === 'race' ? 'race' : null;
}

const upstreams = perObject((model: Model) => {
  const graph = new BlockGraph(model.blocks);
  const sets = new Map<number, Set<number>>();
  return (block: number): Set<number> => remember(sets, block, () => reach([block], graph.waitsOf));
});

/** A hidden local that the target reads too cannot refer to the target. */
function upstreamOf(model: Model, { holder, target }: Mention): 'target' | 'hidden' | null {
  const targetBlock = at(model.instances, target).block;
  const above = upstreams(model)(at(model.instances, holder).block);
  if (above.has(targetBlock)) return 'target';
  const isHidden = (node: number): boolean => node < model.blocks.length && isHiddenLocal(at(model.blocks, node));
  return [...above].some((node) => isHidden(node) && !upstreams(model)(targetBlock).has(node)) ? 'hidden' : null;
}
