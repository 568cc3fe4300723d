import { jsonReport, reportedKind, SEVERITIES, summaryOutline, type Analysis } from '../core/api';
import { investigate, type FileOptions } from './investigate';
import { render } from './render';
import { compareAsFlagged, type SettingOptions } from './settings';

export interface AnalyzeOptions extends FileOptions, SettingOptions {
  format: 'text' | 'json' | 'markdown';
  failOn?: string[];
}

/** A severity is met by a finding that is as bad or worse. */
export function meets({ findings, divergences }: Analysis, condition: string): boolean {
  const worseOrEqual = SEVERITIES.slice(0, SEVERITIES.findIndex((severity) => severity === condition) + 1);
  return (
    findings.some(({ kind, severity }) => kind === condition || worseOrEqual.includes(severity)) ||
    divergences.some((divergence) => reportedKind(divergence) === condition)
  );
}

export async function analyzeCommand(paths: string[], options: AnalyzeOptions): Promise<void> {
  const { chosen, standard } = await compareAsFlagged(await investigate(paths, options), options);
  if (options.failOn?.some((condition) => meets(chosen, condition))) process.exitCode = 2;
  if (options.format === 'json') {
    process.stdout.write(`${JSON.stringify(jsonReport(standard, chosen === standard ? undefined : chosen))}\n`);
    return;
  }
  process.stdout.write(render(summaryOutline(chosen), options.format));
}
