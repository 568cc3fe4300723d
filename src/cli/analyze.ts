import { gatedAnalysis, meets, requireWithin, summaryOutline, type Gated, type Model } from '../core/api';
import { investigate, type FileOptions } from './investigate';
import { render } from './render';
import { compareAsFlagged, type SettingOptions } from './settings';

export interface AnalyzeOptions extends FileOptions, SettingOptions {
  format: 'text' | 'json' | 'markdown';
  failOn?: string[];
  accept?: string[];
  tryFixes?: boolean;
}

/** Sets the exit status. */
export function gate(model: Model, gated: () => Gated, { failOn, accept }: AnalyzeOptions): void {
  const accepted = new Set(accept?.flatMap((address) => requireWithin(model, address)));
  const subject = failOn && gated();
  if (subject && failOn.some((condition) => meets(subject, condition, accepted))) process.exitCode = 2;
}

export async function analyzeCommand(paths: string[], options: AnalyzeOptions): Promise<void> {
  const { chosen, json } = await compareAsFlagged(await investigate(paths, options), options);
  gate(chosen.model, () => gatedAnalysis(chosen), options);
  const { format, tryFixes } = options;
  process.stdout.write(
    format === 'json' ? `${JSON.stringify(json(tryFixes))}\n` : render(summaryOutline(chosen, tryFixes), format),
  );
}
