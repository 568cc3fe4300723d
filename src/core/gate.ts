/** `--fail-on`. */
import { FINDING_KINDS, SEVERITIES } from './analysis/findings/finding';
import { ownSides } from './analysis/predict';
import { analyze, type Analysis } from './describe/analysis';
import type { Audit } from './describe/audit/audit';
import { identityOf, type BeforeAfter } from './describe/before-after';
import type { Finding } from './describe/findings';
import { reportedKind } from './describe/reports/json';
import type { Model } from './model/model';
import type { InstanceId } from './model/stack';
import { requireWithin } from './requests';

/** What a gate looks at. */
export interface Gated {
  findings: Pick<Finding, 'kind' | 'severity' | 'instances'>[];
  destroyed(): InstanceId[];
  /** The instances of each difference of one kind. */
  differences(kind: string): InstanceId[][];
  /** The files show only part of the change. */
  isPartial: boolean;
}

function differencesIn({ divergences }: Analysis, kind: string): InstanceId[][] {
  return divergences.flatMap((one) => (reportedKind(one) === kind ? [one.instances] : []));
}

export function gatedAnalysis(analysis: Analysis): Gated {
  const { findings, runs, model } = analysis;
  return {
    findings,
    destroyed: () =>
      ownSides(analysis).flatMap((side) =>
        runs[side].steps.flatMap(({ op, instance }) => (op === 'delete' ? (instance ?? []) : [])),
      ),
    differences: (kind) => differencesIn(analysis, kind),
    isPartial: !!model.plan?.errored,
  };
}

/** That the tried object is destroyed does not count. */
export function gatedAudit(given: Model, { rows }: Audit): Gated {
  return {
    findings: rows.flatMap(({ findings, tried }) =>
      findings.map((one) =>
        one.kind === 'data-loss' ? { ...one, instances: one.instances.filter((id) => id !== tried) } : one,
      ),
    ),
    destroyed: () =>
      rows.flatMap(({ engines, tried }) => engines.flatMap(({ replaced }) => replaced.filter((id) => id !== tried))),
    differences: (kind) => rows.flatMap(({ settings }) => differencesIn(analyze(given, settings), kind)),
    isPartial: !!given.plan?.errored,
  };
}

/** Only what the old plan did not have. */
export function gatedNews({ before, after, new: findings }: BeforeAfter): Gated {
  const [old, now] = [gatedAnalysis(before), gatedAnalysis(after)];
  const beyond = (known: InstanceId[]): ((ids: InstanceId[]) => InstanceId[]) => {
    const identities = new Set(known.map((id) => identityOf(before.model, id)));
    return (ids) => ids.filter((id) => !identities.has(identityOf(after.model, id)));
  };
  return {
    findings: findings.map((finding) => ({ ...finding, instances: finding.struck })),
    destroyed: () => beyond(old.destroyed())(now.destroyed()),
    differences: (kind) =>
      now
        .differences(kind)
        .map(beyond(old.differences(kind).flat()))
        .filter(({ length }) => length > 0),
    isPartial: now.isPartial,
  };
}

export const DIFFERENCE_KINDS = ['outcome', 'order', 'possible'];
export const CONDITIONS: string[] = [...SEVERITIES, 'destroy', ...DIFFERENCE_KINDS, ...FINDING_KINDS];

/** Throws at an accepted address that is not in the plan, with or without a condition. */
export function meetsAny(model: Model, gated: () => Gated, conditions: string[] = [], accept: string[] = []): boolean {
  const accepted = new Set(accept.flatMap((address) => requireWithin(model, address)));
  const subject = conditions.length > 0 && gated();
  return subject && conditions.some((condition) => meets(subject, condition, accepted));
}

/** A severity is met by a finding that is as bad or worse. What is accepted does not count. */
export function meets(gated: Gated, condition: string, accepted: ReadonlySet<InstanceId> = new Set()): boolean {
  const counts = (ids: InstanceId[]): boolean => ids.length === 0 || ids.some((id) => !accepted.has(id));
  if (condition === 'destroy') return gated.destroyed().some((id) => !accepted.has(id));
  if (DIFFERENCE_KINDS.includes(condition)) return gated.differences(condition).some(counts);
  const worseOrEqual = SEVERITIES.slice(0, SEVERITIES.findIndex((severity) => severity === condition) + 1);
  if (worseOrEqual.length > 0 && gated.isPartial) return true;
  return gated.findings.some(
    ({ kind, severity, instances }) => (kind === condition || worseOrEqual.includes(severity)) && counts(instances),
  );
}
