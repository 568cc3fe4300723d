import {
  audit,
  auditOutline,
  gatedAudit,
  jsonAudit,
  meetsAny,
  progressInWords,
  requireBlocks,
  settingsFor,
  type Audit,
  type Gated,
  type Settings,
  type Stepwise,
} from '../core/api';
import type { AnalyzeOptions } from './analyze';
import { investigate } from './investigate';
import { render } from './render';
import { requestedSettings } from './settings';

export interface AuditOptions extends AnalyzeOptions {
  destroys?: string[];
}

/** Progress goes to a terminal only, on one line that is wiped at the end. */
function finish<Result>(work: Stepwise<Result>): Result {
  const { stderr } = process;
  for (;;) {
    const step = work.next();
    if (stderr.isTTY) stderr.write(`\r\u001b[K${step.done ? '' : progressInWords(step.value)}`);
    if (step.done) return step.value;
  }
}

export async function auditCommand(paths: string[], options: AuditOptions): Promise<void> {
  const investigation = await investigate(paths, options);
  const { model } = investigation;
  const { format, destroys, tryFixes } = options;
  const settings = settingsFor(investigation, await requestedSettings(options));
  const targets = destroys && requireBlocks(model, destroys);
  const run = (chosen: Settings): Audit => finish(audit(model, chosen, { targets, triesAllFixes: tryFixes }));
  // JSON holds both engines, whichever the gate is for.
  const shown = run(format === 'json' ? { ...settings, only: null } : settings);
  const gated = (): Gated => gatedAudit(model, shown.settings.only === settings.only ? shown : run(settings));
  if (meetsAny(model, gated, options.failOn, options.accept)) process.exitCode = 2;
  process.stdout.write(
    format === 'json' ? `${JSON.stringify(jsonAudit(shown))}\n` : render(auditOutline(shown), format),
  );
}
