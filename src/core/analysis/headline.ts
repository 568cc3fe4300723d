/** The worst that the apply does, on either engine. */
import { at, groupBy } from '../base/collections';
import { KNOWN, type Confidence } from '../engines/confidence';
import type { Side } from '../model/settings';
import type { InstanceId } from '../model/stack';
import type { Consequences, Harm } from './consequences';
import type { FindingResult } from './findings';
import { weakest, type Severity } from './findings/finding';

export interface HeadlineResult extends Confidence {
  /** `finding` is a risk or an outage. With `none`, there is only the comparison of the engines to tell. */
  about: 'data' | 'blocked' | 'failure' | 'missing' | 'finding' | 'none';
  /** The engine that fares worst. */
  side: Side;
  severity: Severity | 'none';
  instances: InstanceId[];
  finding?: FindingResult;
}

const HARMS: [HeadlineResult['about'], (consequences: Consequences) => Harm[] | null][] = [
  ['data', ({ dataLost }) => (dataLost.length ? dataLost : null)],
  ['blocked', ({ blocked }) => blocked && []],
  ['failure', ({ failures, doubt }) => (failures.length || doubt === 'error' ? failures.slice(0, 1) : null)],
  ['missing', ({ missing }) => (missing.vanished.length ? missing.vanished : null)],
];

export function headlineOf(
  sides: Side[],
  consequences: Record<Side, Consequences>,
  findings: FindingResult[],
): HeadlineResult {
  for (const [about, harmsIn] of HARMS) {
    const [worst] = sides
      .flatMap((side) => {
        const harms = harmsIn(consequences[side]);
        return harms ? { side, harms } : [];
      })
      .sort((a, b) => b.harms.length - a.harms.length);
    if (!worst) continue;
    const { side, harms } = worst;
    const finding =
      about === 'blocked'
        ? findings.find(({ kind }) => kind === 'cycle' || kind === 'delete-refused')
        : harms[0]?.hazard;
    const instances = about === 'blocked' ? (finding?.instances ?? []) : harms.map(({ instance }) => instance);
    // A loss on both engines is told first, and is as sure as it is on both.
    const lost = about === 'data' ? sides.flatMap((one) => consequences[one].dataLost) : [];
    const shared = [...groupBy(lost, ({ instance }) => instance).values()].filter(({ length }) => length > 1).flat();
    return {
      about,
      side,
      severity: 'high',
      instances,
      finding,
      ...weakest(about === 'blocked' ? [finding ?? KNOWN] : shared.length ? shared : harms),
    };
  }
  const severity = findings[0]?.severity ?? 'none';
  const finding = findings.find((one) => one.severity === severity && leads(one));
  if (!finding) return { about: 'none', side: at(sides, 0), severity, instances: [], ...KNOWN };
  const {
    sides: [side = 'opentofu'],
    instances,
    basis,
    guesses,
  } = finding;
  return { about: 'finding', side, severity, instances, finding, basis, guesses };
}

/** A gap that nobody is known to feel is less than a different action. */
function leads(finding: FindingResult): boolean {
  if (finding.kind === 'outage') return finding.cases.some(({ serves }) => serves);
  return finding.severity !== 'low' && finding.kind !== 'inherited-create-first';
}
