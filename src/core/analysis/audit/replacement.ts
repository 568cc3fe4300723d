/** What comes of replacing one instance of a block, in a stack that has nothing else to change. */
import { at, groupBy, perObject, pushTo, unique } from '../../base/collections';
import { KNOWN, type Confidence } from '../../engines/confidence';
import { blockAddress, groupsByMember, isInState, nameOf, originsOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Settings, Side } from '../../model/settings';
import type { BlockId, GroupId, InstanceId } from '../../model/stack';
import type { FindingResult } from '../findings';
import { weakest, worst, type Severity } from '../findings/finding';
import { appliedStack, ownSides } from '../predict';
import { resultsOf, type Results } from '../results';

/** The worst comes first. That the object itself is destroyed is no news, so `data` is another resource's. */
export const HARMS = ['data', 'failure', 'missing', 'risk', 'difference'] as const;

export interface Hazard extends Confidence {
  harm: (typeof HARMS)[number];
  side: Side;
  /** The block that suffers, or the finding. */
  subject: string;
}

export interface Replacement extends Confidence {
  block: BlockId;
  tried: InstanceId;
  /** These play it. */
  settings: Settings;
  severity: Severity | 'none';
  hazards: Hazard[];
  /** The ids of the findings that say more than that the tried object is destroyed. */
  findings: string[];
  /** The blocks that it changes or harms. */
  reached: Set<BlockId>;
  /** Lower sorts first, place by place. */
  rank: number[];
}

/** Instances that the same blocks read fare alike, and this many kinds of them are tried. */
const MOST_TRIED = 6;

const readingBlocks = perObject(({ instances }: Model) => {
  const readers = new Map<GroupId, BlockId[]>();
  for (const instance of instances) for (const { group } of originsOf(instance)) pushTo(readers, group, instance.block);
  return new Map(Array.from(readers, ([group, blocks]) => [group, unique(blocks)]));
});

export function representativesOf(stack: Model, block: BlockId): InstanceId[] {
  const readersOf = (id: InstanceId): string =>
    unique(
      groupsByMember(stack.groups)
        .get(id)
        ?.flatMap((group) => readingBlocks(stack).get(group) ?? []) ?? [],
    )
      .sort((a, b) => a - b)
      .join();
  const existing = at(stack.blocks, block).instances.filter((id) => isInState(stack, id));
  return Array.from(groupBy(existing, readersOf).values(), (alike) => at(alike, 0)).slice(0, MOST_TRIED);
}

export function byRank({ rank: a }: Pick<Replacement, 'rank'>, { rank: b }: Pick<Replacement, 'rank'>): number {
  return a.map((value, place) => value - at(b, place)).find(Boolean) ?? 0;
}

/** Of a block's instances that do the same harm, the one that reaches furthest speaks for it. */
export function byWorstCase(a: Replacement, b: Replacement): number {
  const withReach = ({ rank, reached }: Replacement): Pick<Replacement, 'rank'> => ({
    rank: rank.toSpliced(-1, 1, -reached.size),
  });
  return byRank(withReach(a), withReach(b));
}

/** `base` has `afterApply` set. */
export function tryReplacing(given: Model, base: Settings, tried: InstanceId): [Replacement, Results] {
  const settings = { ...base, replace: [nameOf(appliedStack(given, base), tried)] };
  const results = resultsOf(given, settings);
  const { model, runs, sides } = results;
  const findings = results.findings().filter((finding) => isNews(finding, tried));
  const hazards = hazardsIn(results, tried, findings);
  const changed = [...model.instances.keys()].filter((id) =>
    sides.some((side) => at(runs[side].decisions, id).action !== 'none'),
  );
  const reached = [...changed, ...findings.flatMap(({ instances, causedBy }) => [...instances, ...causedBy])];
  const isReplaced = (id: InstanceId): boolean =>
    sides.some((side) => at(runs[side].decisions, id).action === 'replace');
  const replaced = changed.filter(isReplaced).length;
  const leading = hazards.filter(({ harm }) => harm === hazards[0]?.harm);
  const losesOwnData = sides.some((side) => results.consequences()[side].dataLost.length > 0);
  const severities = [...findings.map(({ severity }) => severity), ...(hazards.length ? ['medium' as const] : [])];
  const replacement: Replacement = {
    block: at(model.instances, tried).block,
    tried,
    settings,
    severity: severities.length ? worst(severities) : 'none',
    hazards,
    findings: findings.map(({ id }) => id),
    reached: new Set(reached.map((id) => at(model.instances, id).block)),
    rank: hazards[0]
      ? // Of two that do the same harm, the nearer cause is the likelier edit, and the place to mend it.
        [
          HARMS.indexOf(hazards[0].harm),
          Number(!results.outcomes().length),
          -unique(leading.map(({ subject }) => subject)).length,
          replaced,
        ]
      : [HARMS.length, Number(!losesOwnData), -replaced, -changed.length],
    ...weakest(
      leading.length
        ? leading.filter(({ side }) => side === leading[0]?.side)
        : [
            KNOWN,
            ...changed
              .flatMap((id) => sides.map((side) => at(runs[side].decisions, id)))
              .filter(({ action }) => action === 'replace'),
          ],
    ),
  };
  return [replacement, results];
}

function isNews({ kind, instances }: FindingResult, tried: InstanceId): boolean {
  return (
    kind !== 'inherited-create-first' &&
    kind !== 'outage' &&
    (kind !== 'data-loss' || instances.some((id) => id !== tried))
  );
}

function hazardsIn(results: Results, tried: InstanceId, findings: FindingResult[]): Hazard[] {
  const { model } = results;
  const all = ownSides(results).flatMap((side): Hazard[] => {
    const hazard = (harm: Hazard['harm'], subject: string, { basis, guesses }: Confidence): Hazard => ({
      harm,
      side,
      subject,
      basis,
      guesses,
    });
    const ofFindings = findings.flatMap((finding): Hazard[] => {
      if (!finding.sides.includes(side)) return [];
      if (finding.kind === 'data-loss')
        return finding.cases.flatMap((loss) =>
          loss.side === side && loss.instance !== tried && !loss.isSpared
            ? hazard('data', blockAddress(model, loss.instance), loss)
            : [],
        );
      const due = finding.effects?.find((effect) => effect.side === side && !effect.chance);
      const harm = due?.kind === 'removes' ? 'missing' : due || finding.kind === 'cycle' ? 'failure' : 'risk';
      const subject = `${finding.kind} ${blockAddress(model, at(finding.instances, 0))}`;
      return finding.severity === 'high' ? [hazard(harm, subject, finding)] : [];
    });
    const differences = side === 'pulumi' ? results.outcomes() : [];
    return [
      ...ofFindings,
      ...differences.map((one) => hazard('difference', blockAddress(model, at(one.instances, 0)), one)),
    ];
  });
  return all.sort((a, b) => HARMS.indexOf(a.harm) - HARMS.indexOf(b.harm));
}
