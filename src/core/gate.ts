/** `--fail-on`. */
import { SEVERITIES } from './analysis/findings/finding';
import { ownSides } from './analysis/predict';
import { analyze, type Analysis } from './describe/analysis';
import type { Audit } from './describe/audit/audit';
import type { Finding } from './describe/findings';
import { reportedKind } from './describe/reports/json';
import type { Model } from './model/model';
import type { InstanceId } from './model/stack';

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

export const DIFFERENCE_KINDS = ['outcome', 'order', 'possible'];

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
