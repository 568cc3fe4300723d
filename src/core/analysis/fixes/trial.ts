/** A fix is an edit that was tried: it removes what it is for, and harms neither engine. */
import { remember } from '../../base/collections';
import { toEnd } from '../../base/turns';
import type { Model } from '../../model/model';
import { withEdits, type ConfigEdit, type Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import type { Consequences } from '../consequences';
import type { OutcomeResult } from '../divergences';
import type { FindingResult } from '../findings';
import { SEVERITIES, type Severity } from '../findings/finding';
import { ownSides } from '../predict';
import { resultsOf, type Results } from '../results';
import { candidatesFor, candidatesForDifference, type Candidate } from './candidates';

export interface FixResult {
  edits: ConfigEdit[];
  tried: Results;
  /** The milder findings that it brings. */
  costs: FindingResult[];
}

/** It pauses before each candidate, since each is a further analysis. */
export type Trying<Result> = Generator<{ done: number; total: number }, Result>;

/** One is the choice, and the other shows that there is one. */
const MOST_FIXES = 2;

/** Two fixes that differ only in an attribute are no choice. */
function gistOf(edits: ConfigEdit[]): string {
  return edits.map(({ kind, address, argument, target }) => [kind, address, argument, target]).join();
}

function isDue({ effects = [] }: FindingResult, side: Side): boolean {
  return effects.some((effect) => effect.side === side && !effect.chance);
}

export class FixFinder {
  private readonly trials = new Map<string, Results>();

  constructor(
    private readonly given: Model,
    private readonly real: Results,
  ) {}

  for(id: string): FixResult[] {
    return toEnd(this.stepwise(id));
  }

  *stepwise(id: string): Trying<FixResult[]> {
    const finding = this.real.findings().find((one) => one.id === id);
    const difference = this.real.outcomes().find((one) => one.id === id);
    if (!this.given.plan) return [];
    return finding ? yield* this.forFinding(finding) : difference ? yield* this.forDifference(difference) : [];
  }

  private forFinding(finding: FindingResult): Trying<FixResult[]> {
    const { real } = this;
    const suffering = new Set(finding.instances);
    const remains = (other: FindingResult): boolean =>
      other.id === finding.id ||
      (other.kind === finding.kind && this.isNew(other) && other.instances.some((id) => suffering.has(id)));
    return this.tryEach(
      candidatesFor(real, finding, real.findings()),
      finding.severity,
      (tried) => !tried.findings().some(remains),
    );
  }

  private forDifference(difference: OutcomeResult): Trying<FixResult[]> {
    const differing = new Set(difference.instances);
    const isCured = (tried: Results): boolean =>
      !tried.outcomes().some(({ instances }) => instances.some((id) => differing.has(id)));
    return this.tryEach(candidatesForDifference(this.real, difference), 'medium', isCured);
  }

  private *tryEach(
    candidates: Candidate[],
    severity: Severity,
    isCured: (tried: Results) => boolean,
  ): Trying<FixResult[]> {
    const fixes: FixResult[] = [];
    for (const [done, edits] of candidates.entries()) {
      if (fixes.length === MOST_FIXES) break;
      if (fixes.some((fix) => gistOf(fix.edits) === gistOf(edits))) continue;
      yield { done, total: candidates.length };
      // A copy has stages of its own, so trials do not push the real plan out of theirs.
      const tried = remember(this.trials, JSON.stringify(edits), () =>
        resultsOf({ ...this.given }, withEdits(this.real.settings, edits)),
      );
      if (!isCured(tried) || this.losesMore(tried)) continue;
      const costs = tried.findings().filter((one) => this.isNew(one));
      if (costs.every((cost) => SEVERITIES.indexOf(cost.severity) > SEVERITIES.indexOf(severity)))
        fixes.push({ edits, tried, costs });
    }
    return fixes;
  }

  /** Or worse than it was, or on a further engine, or sure where it was a race. */
  private isNew(finding: FindingResult): boolean {
    const { id, severity, sides } = finding;
    const old = this.real.findings().find((one) => one.id === id);
    return (
      !old ||
      SEVERITIES.indexOf(severity) < SEVERITIES.indexOf(old.severity) ||
      sides.some((side) => !old.sides.includes(side) || (isDue(finding, side) && !isDue(old, side)))
    );
  }

  private losesMore(tried: Results): boolean {
    const lostIn = ({ dataLost, missing }: Consequences): InstanceId[][] =>
      [dataLost, missing.vanished].map((harms) => harms.map(({ instance }) => instance));
    return ownSides(tried).some((side) => {
      const before = lostIn(this.real.consequences()[side]).map((ids) => new Set(ids));
      return lostIn(tried.consequences()[side]).some((ids, kind) => ids.some((id) => !before[kind]?.has(id)));
    });
  }
}
