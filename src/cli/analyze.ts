import { reportedKind, requireWithin, SEVERITIES, summaryOutline, type Analysis, type InstanceId } from '../core/api';
import { investigate, type FileOptions } from './investigate';
import { render } from './render';
import { compareAsFlagged, type SettingOptions } from './settings';

export interface AnalyzeOptions extends FileOptions, SettingOptions {
  format: 'text' | 'json' | 'markdown';
  failOn?: string[];
  accept?: string[];
  tryFixes?: boolean;
}

/** A severity is met by a finding that is as bad or worse. What is accepted does not count. */
export function meets(analysis: Analysis, condition: string, accepted: ReadonlySet<InstanceId> = new Set()): boolean {
  const counts = (ids: InstanceId[]): boolean => ids.length === 0 || ids.some((id) => !accepted.has(id));
  if (condition === 'destroy')
    return analysis.sides.some((side) =>
      analysis.runs[side].steps.some(({ op, instance }) => op === 'delete' && counts([instance ?? -1])),
    );
  const worseOrEqual = SEVERITIES.slice(0, SEVERITIES.findIndex((severity) => severity === condition) + 1);
  // A plan that cannot be applied shows only part of its change, so it clears no gate on severity.
  if (worseOrEqual.length > 0 && analysis.model.plan?.errored) return true;
  return (
    analysis.findings.some(
      ({ kind, severity, instances }) => (kind === condition || worseOrEqual.includes(severity)) && counts(instances),
    ) ||
    (worseOrEqual.length === 0 &&
      analysis.divergences.some((one) => reportedKind(one) === condition && counts(one.instances)))
  );
}

export async function analyzeCommand(paths: string[], options: AnalyzeOptions): Promise<void> {
  const { chosen, json } = await compareAsFlagged(await investigate(paths, options), options);
  const accepted = new Set(options.accept?.flatMap((address) => requireWithin(chosen.model, address)));
  if (options.failOn?.some((condition) => meets(chosen, condition, accepted))) process.exitCode = 2;
  const { format, tryFixes } = options;
  process.stdout.write(
    format === 'json' ? `${JSON.stringify(json(tryFixes))}\n` : render(summaryOutline(chosen, tryFixes), format),
  );
}
