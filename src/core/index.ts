/** Planwalk as a library. All that is exported here is a promise, so the model and the engines stay private. */
import { inTurns } from './base/turns';
import { compare, settingsFor } from './comparison';
import { audit, type Progress } from './describe/audit/audit';
import { auditOutline, jsonAudit, type JsonAudit } from './describe/audit/report';
import type { JsonReport } from './describe/reports/json';
import { headlineText } from './describe/headline';
import { renderMarkdown } from './describe/reports/markdown';
import { inputWarnings, summaryOutline } from './describe/reports/sections/summary';
import { whyOutlines } from './describe/reports/sections/why';
import { renderText } from './describe/reports/text';
import { chooseDocuments } from './input/choose';
import { readFiles } from './input/read';
import { hclWasm } from './input/sources/embedded-wasm';
import { openInvestigation } from './investigation';
import { SIDES, type ConfigEdit, type PulumiProfileKey, type Side } from './model/settings';
import { InputError } from './input/errors';
import { checkDurations, checkEngine, checkParallelism, requireBlocks, requireInstances } from './requests';
import type { Investigation } from './saved/format';

export { InputError, SeveralPlansError } from './input/errors';
export type { ConfigEdit, JsonAudit, JsonReport, Progress, PulumiProfileKey };

export interface PlanFile {
  /** Used in messages. A name with slashes is a file of a folder, and is skipped if it is of no use. */
  name: string;
  content: Uint8Array | string;
}

/** The command line's flags. */
export interface AnalyzeOptions {
  engine?: PulumiProfileKey;
  parallelism?: number;
  /** Seconds, by step name. */
  durations?: Record<string, number>;
  /** The name of a step that fails. */
  fail?: string;
  /** Answers, by guess id. */
  guesses?: Record<string, boolean>;
  createFirst?: string[];
  deleteFirst?: string[];
  replace?: string[];
  /** The other edits that can be tried. */
  edits?: ConfigEdit[];
  /** Try `replace`, and edits of the kind `change`, on the stack as the plan leaves it. */
  afterApply?: boolean;
  only?: Side;
  /** False plays every step as succeeding. */
  playFailures?: boolean;
  /** Try fixes however large the plan. */
  tryFixes?: boolean;
}

export interface Report {
  /** The worst consequence, and where the engines treat a resource differently. */
  headline: string;
  /** How the engines compare, in a sentence. */
  verdict: string;
  /** About files that were set aside or partly read, and durations that fit no step. */
  warnings: string[];
  json(): JsonReport;
  text(): string;
  markdown(): string;
  /** What each engine does to one resource, and why, as text. */
  why(address: string): string;
}

export interface AuditOptions extends AnalyzeOptions {
  /** The addresses for which to list the edits that would destroy them. By default, all that holds data. */
  destroys?: string[];
  onProgress?(progress: Progress): void;
  signal?: { throwIfAborted(): void };
}

export interface AuditReport {
  headline: string;
  json(): JsonAudit;
  text(): string;
  markdown(): string;
}

export interface OpenedPlan {
  analyze(options?: AnalyzeOptions): Promise<Report>;
  /** What replacing each resource would do, once this plan is applied. */
  audit(options?: AuditOptions): Promise<AuditReport>;
}

/** Reads a plan JSON and whatever goes with it. `plan` picks one of several plans by name. */
export async function openPlan(files: PlanFile[], { plan }: { plan?: string } = {}): Promise<OpenedPlan> {
  const given = files.map(({ name, content }) => ({
    name,
    bytes: typeof content === 'string' ? new TextEncoder().encode(content) : content,
  }));
  const investigation = await openInvestigation(chooseDocuments(await readFiles(given, { hclWasm }), plan));
  return {
    analyze: async (options = {}) => report(investigation, options),
    audit: (options = {}) => auditReport(investigation, options),
  };
}

async function auditReport(investigation: Investigation, options: AuditOptions): Promise<AuditReport> {
  const { destroys, onProgress, signal, tryFixes, ...requested } = options;
  checkOptions(requested);
  const { model } = investigation;
  const targets = destroys && requireBlocks(model, destroys);
  const work = audit(model, settingsFor(investigation, requested), { targets, triesAllFixes: tryFixes });
  const result = await inTurns(work, (progress) => {
    signal?.throwIfAborted();
    onProgress?.(progress);
  });
  return {
    headline: result.headline.sentence,
    json: () => jsonAudit(result),
    text: () => renderText(auditOutline(result)),
    markdown: () => renderMarkdown(auditOutline(result)),
  };
}

function checkOptions(options: AnalyzeOptions): void {
  if (options.only !== undefined && !SIDES.includes(options.only))
    throw new InputError(options.only, 'is not an engine', `Choose ${SIDES.join(' or ')}.`);
  if (options.durations !== undefined) checkDurations('The durations option', options.durations);
  if (options.parallelism !== undefined) checkParallelism(options.parallelism);
  if (options.engine !== undefined) checkEngine(options.engine);
}

function report(investigation: Investigation, { tryFixes, ...options }: AnalyzeOptions): Report {
  checkOptions(options);
  const { model } = investigation;
  const { chosen, json, warning } = compare(investigation, options);
  return {
    headline: headlineText(chosen.headline),
    verdict: chosen.verdict.sentence,
    warnings: [...inputWarnings(model), ...(warning ? [warning] : [])],
    json: () => json(tryFixes),
    text: () => renderText(summaryOutline(chosen, tryFixes)),
    markdown: () => renderMarkdown(summaryOutline(chosen, tryFixes)),
    why: (address) =>
      whyOutlines(chosen, requireInstances(model, address))
        .map((outline) => renderText(outline))
        .join('\n'),
  };
}
