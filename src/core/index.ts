/** Planwalk as a library. All that is exported here is a promise, so the model and the engines stay private. */
import { compare } from './comparison';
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
import { checkDurations, checkEngine, checkParallelism, requireInstances } from './requests';
import type { Investigation } from './saved/format';

export { InputError, SeveralPlansError } from './input/errors';
export type { ConfigEdit, JsonReport, PulumiProfileKey };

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

export interface OpenedPlan {
  analyze(options?: AnalyzeOptions): Promise<Report>;
}

/** Reads a plan JSON and whatever goes with it. `plan` picks one of several plans by name. */
export async function openPlan(files: PlanFile[], { plan }: { plan?: string } = {}): Promise<OpenedPlan> {
  const given = files.map(({ name, content }) => ({
    name,
    bytes: typeof content === 'string' ? new TextEncoder().encode(content) : content,
  }));
  const investigation = await openInvestigation(chooseDocuments(await readFiles(given, { hclWasm }), plan));
  return { analyze: async (options = {}) => report(investigation, options) };
}

function report(investigation: Investigation, { tryFixes, ...options }: AnalyzeOptions): Report {
  if (options.only !== undefined && !SIDES.includes(options.only))
    throw new InputError(options.only, 'is not an engine', `Choose ${SIDES.join(' or ')}.`);
  if (options.durations !== undefined) checkDurations('The durations option', options.durations);
  if (options.parallelism !== undefined) checkParallelism(options.parallelism);
  if (options.engine !== undefined) checkEngine(options.engine);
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
