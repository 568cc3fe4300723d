import {
  gatedAnalysis,
  meetsAny,
  openStacks,
  rollUp,
  summaryOutline,
  type Outline,
  type Scope,
  type Stacks,
} from '../core/api';
import { investigateAll, type FileOptions } from './investigate';
import { tell } from './output';
import { render } from './render';
import { compareAsFlagged, sharedSettings, type SettingOptions } from './settings';

export interface AnalyzeOptions extends FileOptions, SettingOptions {
  format: 'text' | 'json' | 'markdown';
  failOn?: string[];
  accept?: string[];
  tryFixes?: boolean;
  full?: boolean;
}

/** Makes only the form that was asked for. */
export function print(
  { format, full, tryFixes }: AnalyzeOptions,
  json: () => unknown,
  outline: (scope: Scope) => Outline,
): void {
  // Joining the two would copy tens of megabytes.
  if (format === 'json') return [JSON.stringify(json()), '\n'].forEach((text) => process.stdout.write(text));
  const length = full ? 'full' : format === 'markdown' ? 'comment' : 'screen';
  process.stdout.write(render(outline({ length, triesAllFixes: tryFixes }), format, full));
}

/** The other stacks are still reported, but one that cannot be read is never a pass. */
export function reportUnread({ unread: [first, ...others] }: Stacks): void {
  if (!first) return;
  tell(`${first.error.message}${others.length > 0 ? ` ${others.length} more could not be read.` : ''}`);
  process.exitCode = 1;
}

async function analyzeStacks(stacks: Stacks, options: AnalyzeOptions): Promise<void> {
  const all = rollUp(await openStacks(stacks), sharedSettings(options));
  if (all.meets(options.failOn ?? [], options.accept)) process.exitCode = 2;
  print(options, () => all.json(options.tryFixes, options.full), all.outline);
  reportUnread(stacks);
}

export async function analyzeCommand(paths: string[], options: AnalyzeOptions): Promise<void> {
  const opened = await investigateAll(paths, options);
  if ('read' in opened) return analyzeStacks(opened, options);
  const { chosen, json } = await compareAsFlagged(opened, options);
  if (meetsAny(chosen.model, () => gatedAnalysis(chosen), options.failOn, options.accept)) process.exitCode = 2;
  print(
    options,
    () => json(options.tryFixes, options.full),
    (scope) => summaryOutline(chosen, opened.details, scope),
  );
}
