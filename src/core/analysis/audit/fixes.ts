/** An audit's fix is applied now and pays later, so it is tried twice: by itself, and under each replacement. */
import { at, unique } from '../../base/collections';
import { createFirstTest } from '../../engines/create-first';
import { findInstances } from '../../model/lookup';
import type { Model } from '../../model/model';
import { editsOf, SIDES, withEdits, type ConfigEdit, type Settings } from '../../model/settings';
import type { BlockId, InstanceId } from '../../model/stack';
import { candidatesFor, candidatesForDifference, type Candidate } from '../fixes/candidates';
import { appliedStack } from '../predict';
import { resultsOf, type Results } from '../results';
import { tryReplacing, type Hazard, type Replacement } from './replacement';

export interface AuditFixResult {
  edits: ConfigEdit[];
  /** How many hazards it removes, and from the replacement of which blocks. */
  removes: number;
  blocks: BlockId[];
  /** What applying it replaces at once. */
  replaces: InstanceId[];
}

export function candidatesIn(results: Results, { hazards, findings }: Replacement): Candidate[] {
  if (hazards.length === 0) return [];
  const all = results.findings();
  return [
    ...all.flatMap((finding) =>
      finding.severity === 'high' && findings.includes(finding.id) ? candidatesFor(results, finding, all) : [],
    ),
    ...results.outcomes().flatMap((difference) => candidatesForDifference(results, difference)),
  ];
}

const keyOf = ({ harm, side, subject }: Hazard): string => `${harm} ${side} ${subject}`;

/** Null if it brings any harm to `rows`, or removes none from those that are `shown`. `base` has `afterApply` set. */
export function tryAuditFix(
  given: Model,
  base: Settings,
  rows: Replacement[],
  shown: ReadonlySet<Replacement>,
  edits: Candidate,
): AuditFixResult | null {
  const stack = appliedStack(given, base);
  const now = resultsOf(
    stack,
    withEdits({ ...base, afterApply: false, createFirst: [], deleteFirst: [], edits: [] }, edits),
  );
  if (now.findings().some(({ severity, kind }) => severity === 'high' && kind !== 'outage')) return null;

  const fixed = withEdits(base, edits);
  const touched = touchedBy(stack, appliedStack(given, fixed), editsOf(fixed));
  let removes = 0;
  const blocks: BlockId[] = [];
  for (const row of rows.filter(({ reached }) => touched.some((block) => reached.has(block)))) {
    const [{ hazards }] = tryReplacing(given, fixed, row.tried);
    const [before, after] = [new Set(row.hazards.map(keyOf)), new Set(hazards.map(keyOf))];
    if (hazards.some((hazard) => hazard.harm !== 'difference' && !before.has(keyOf(hazard)))) return null;
    if (!shown.has(row)) continue;
    const removed = unique(
      row.hazards.flatMap((hazard) => (after.has(keyOf(hazard)) ? [] : `${hazard.harm} ${hazard.subject}`)),
    );
    removes += removed.length;
    if (removed.length > 0) blocks.push(row.block);
  }
  const isReplaced = (id: InstanceId): boolean =>
    now.sides.some((side) => at(now.runs[side].decisions, id).action === 'replace');
  return removes > 0 ? { edits, removes, blocks, replaces: [...stack.instances.keys()].filter(isReplaced) } : null;
}

/** The blocks that the edits name or lie in, and those to which `create_before_destroy` spreads anew. */
function touchedBy(stack: Model, fixed: Model, edits: ConfigEdit[]): BlockId[] {
  const named = edits.flatMap(({ address, target }) => [address, target ?? address]);
  const tests = SIDES.map((side) => [createFirstTest(stack, side), createFirstTest(fixed, side)] as const);
  const isInside = (block: BlockId): boolean =>
    named.some((address) => at(stack.blocks, block).address.startsWith(`${address}.`));
  return [
    ...named.flatMap((address) => findInstances(stack, address).slice(0, 1)).map((id) => at(stack.instances, id).block),
    ...[...stack.blocks.keys()].filter(
      (block) => isInside(block) || tests.some(([was, is]) => was(block) !== is(block)),
    ),
  ];
}
