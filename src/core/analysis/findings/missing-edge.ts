import { ASSUMED, KNOWN } from '../../engines/confidence';
import type { Side } from '../../engines/run';
import { BlockGraph } from '../../model/block-graph';
import { blockOf, describeInstances } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Mention, Need } from '../../model/names';
import { overlaps } from '../../base/paths';
import { at, perObject, remember, unique } from '../../base/collections';
import { reach } from '../../base/graph';
import type { Prediction, Remedy } from '../analysis';
import { nameOf } from '../../describe/wording';
import type { Finding, Severity } from './finding';
import { assignment, attributeOf, blockWith, referenceTo } from '../../describe/hcl';
import { orderOf } from './order';
import * as parts from './parts';

/** `race`: both run, in any order. `early`: the holder always runs first. `stranded`: the holder does not follow at all. */
type Trouble = 'race' | 'early' | 'stranded';

interface Case extends Mention {
  trouble: Trouble;
  sides: parts.Some<Side>;
  /** A local that the plan hides might order the two. */
  doubtful: boolean;
}

const SEVERITY: Record<Need, Severity> = { required: 'high', likely: 'medium', loose: 'low' };

export function findMissingEdges(prediction: Prediction): Finding[] {
  const { model } = prediction;
  const cases = model.names.mentions.flatMap((mention): Case[] => {
    const troubles = new Map(
      parts.runningSides(prediction).map((side) => [side, troubleOn(prediction, side, mention)]),
    );
    const sides = [...troubles.keys()].filter((side) => troubles.get(side));
    const trouble = [...troubles.values()].find(Boolean);
    if (!trouble || !parts.isSome(sides)) return [];
    const upstream = upstreamOf(model, mention);
    if (upstream === 'target' && trouble !== 'race') return [];
    const doubtful = upstream === 'hidden';
    return doubtful && readsHiddenLocal(model, mention) ? [] : [{ ...mention, trouble, sides, doubtful }];
  });
  const keyOf = ({ target, need, trouble }: Case): string => `${parts.blockAddress(model, target)} ${need} ${trouble}`;
  return parts.foldBy(cases, keyOf).map(([key, group]) => describe(prediction, key, group));
}

function troubleOn(prediction: Prediction, side: Side, { holder, target, need, outdated }: Mention): Trouble | null {
  const made = parts.decisionOf(prediction, side, target);
  if (made.apply === null || (made.action !== 'create' && made.action !== 'replace')) return null;
  if (outdated) return 'stranded';
  // Under create-first the name is answered for throughout.
  if (made.action === 'replace' && made.createFirst) return null;
  const { apply } = parts.decisionOf(prediction, side, holder);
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
  const isHidden = (node: number): boolean =>
    model.blocks[node]?.kind === 'local' && model.blocks[node].definedBy === 'none';
  return [...above].some((node) => isHidden(node) && !upstreams(model)(targetBlock).has(node)) ? 'hidden' : null;
}

function readsHiddenLocal(model: Model, { holder, argument }: Mention): boolean {
  return blockOf(model, holder).readsHiddenLocals?.some((path) => overlaps(path, argument)) ?? false;
}

function describe(prediction: Prediction, key: string, cases: parts.Some<Case>): Finding {
  const { model } = prediction;
  const [first] = cases;
  const [side] = first.sides;
  const holders = unique(cases.map(({ holder }) => holder));
  const targets = unique(cases.map(({ target }) => target));
  const used = parts.decisionOf(prediction, side, first.holder).apply;
  const made = parts.decisionOf(prediction, side, first.target);
  const finding: Finding = {
    id: `missing-edge ${key}`,
    kind: 'missing-edge',
    severity: first.trouble === 'stranded' && !first.outdated ? 'medium' : SEVERITY[first.need],
    sides: first.sides,
    title: `${parts.shortName(model, first.holder)} names ${parts.shortName(model, first.target)} by a bare string`,
    message:
      `${describeInstances(model, holders)} ${parts.byCount(holders, 'names', 'name')} ` +
      `${describeInstances(model, targets)}, which this plan ${made.action}s, by a bare string. ${consequence(first)}`,
    evidence: [
      ...parts.examples(
        cases,
        (one) =>
          `${one.argument} of ${nameOf(model, one.holder)} holds ${parts.quoted(one, 'a string')}, ` +
          `which names ${one.outdated ? 'the old ' : ''}${nameOf(model, one.target)}.`,
      ),
      first.doubtful
        ? 'No visible reference orders them, but plan JSON hides what locals read. The binary plan would settle it.'
        : `${parts.onEngines(prediction, first.sides)}, no reference or depends_on makes the one wait for the other.`,
    ],
    remedy: remedyFor(model, first),
    instances: holders,
    causedBy: targets,
    moment: parts.momentOf(prediction, side, used ?? made.remove),
    suspectedEdges: cases.map(({ holder, target }) => ({ dependent: holder, dependency: target })),
    ...(first.need === 'required' && !first.doubtful ? KNOWN : ASSUMED),
  };
  if (first.trouble === 'race' && used !== null && made.apply !== null) {
    const run = prediction.runs[side];
    finding.unluckyOrder = [parts.stepId(run, used), parts.stepId(run, made.apply)];
  }
  return finding;
}

function consequence({ trouble, need, outdated }: Case): string {
  if (outdated) return 'The string belongs to the old object, so after the apply it points at nothing.';
  if (trouble === 'stranded') return 'No engine sees the connection, so nothing follows the replacement.';
  if (trouble === 'early') return 'It always runs first, and fails unless its target exists by then.';
  if (need === 'required') return 'Nothing orders the two, and the apply fails if the target does not exist in time.';
  if (need === 'likely') return 'Nothing orders the two, and the apply may fail if the target does not exist in time.';
  return 'Nothing orders the two. The service probably does not check this text, so the apply should succeed either way.';
}

function remedyFor(model: Model, { holder, target, argument, spelling, trouble }: Case): Remedy {
  const reference = referenceTo(model, holder, target);
  const name = nameOf(model, target);
  if (trouble === 'early') {
    return {
      text: `${name} waits for the resource that needs it. Remove that dependency, then refer to it from ${argument}.`,
    };
  }
  if (reference === null) {
    return {
      text: `Pass the value from ${name} across the module boundary, through an output or a variable, instead of repeating it.`,
      hcl: blockWith(model, holder, assignment(argument, `var.${blockOf(model, target).name}`)),
    };
  }
  if (spelling !== undefined) {
    return {
      text: `Refer to ${name} instead of spelling it out.`,
      hcl: blockWith(model, holder, assignment(argument, expressionFor(reference, spelling))),
    };
  }
  return {
    text: `Build the string from the attributes of ${name}. Failing that, order the two explicitly.`,
    hcl: blockWith(model, holder, [`depends_on = [${parts.shortName(model, target)}]`]),
  };
}

function expressionFor(reference: string, spelling: string): string {
  const whole = /^\{([^{}]+)\}$/.exec(spelling)?.[1];
  if (whole !== undefined) return attributeOf(reference, whole);
  return `"${spelling.replace(/\{([^{}]+)\}/g, (_, path: string) => `\${${attributeOf(reference, path)}}`)}"`;
}
