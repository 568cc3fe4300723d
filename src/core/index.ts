/** Planwalk as a library. All that is exported here is a promise, so the model and the engines stay private. */
import { inTurns } from './base/turns';
import { compare, settingsFor } from './comparison';
import type { Analysis } from './describe/analysis';
import { audit, type Progress } from './describe/audit/audit';
import { auditOutline, jsonAudit, type JsonAudit } from './describe/audit/report';
import { beforeAfter } from './describe/before-after';
import { headlineText } from './describe/headline';
import { beforeAfterOutline, jsonBeforeAfter, type JsonBeforeAfter } from './describe/reports/before-after';
import { jsonChanges, type JsonChange, type JsonReport } from './describe/reports/json';
import { renderMarkdown } from './describe/reports/markdown';
import type { Outline, Scope } from './describe/reports/sections/section';
import { inputWarnings, summaryOutline, titleOfPlan } from './describe/reports/sections/summary';
import { whyOutlines } from './describe/reports/sections/why';
import { renderText } from './describe/reports/text';
import { CONDITIONS, gatedAnalysis, gatedNews, meetsAny } from './gate';
import { chooseDocuments } from './input/choose';
import type { InputFile } from './input/documents';
import { InputError } from './input/errors';
import { readFiles } from './input/read';
import { hclWasm } from './input/sources/embedded-wasm';
import { splitStacks } from './input/stacks';
import { catalogDocument } from './input/formats/catalog';
import { readVersions } from './input/versions';
import { openInvestigation } from './investigation';
import { SIDES, type ConfigEdit, type PulumiProfileKey, type Side } from './model/settings';
import {
  checkDurations,
  checkEngine,
  checkParallelism,
  requireAmong,
  requireBlocks,
  requireInstances,
} from './requests';
import type { Investigation } from './saved/format';
import { openStacks as openEach, rollUp, type JsonRollUp, type OpenedStacks } from './stacks';

export { InputError, SeveralPlansError } from './input/errors';
export type { ConfigEdit, JsonAudit, JsonBeforeAfter, JsonChange, JsonReport, JsonRollUp, Progress, PulumiProfileKey };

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

/** The options that name no resource, and so hold for several plans. */
export type SharedOptions = Pick<AnalyzeOptions, 'engine' | 'only' | 'parallelism' | 'playFailures' | 'tryFixes'>;

export interface Printable {
  /** With `full`, nothing is left out. */
  text(options?: { full?: boolean }): string;
  /** It fits a pull request comment, unless it is `full`. */
  markdown(options?: { full?: boolean }): string;
  /** Whether `--fail-on` with these conditions, and `--accept` with these addresses, would exit with 2. */
  failsOn(conditions: string[], options?: { accept?: string[] }): boolean;
}

export interface Report extends Printable {
  /** The worst consequence, and where the engines treat a resource differently. */
  headline: string;
  /** How the engines compare, in a sentence. */
  verdict: string;
  /** About files that were set aside or partly read, and durations that fit no step. */
  warnings: string[];
  json(): JsonReport;
  /** Every change of the plan, with the values that differ. */
  changes(): JsonChange[];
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

export interface ComparisonReport extends Printable {
  /** How many findings are new, resolved and remaining. */
  summary: string;
  json(): JsonBeforeAfter;
}

export interface RollUpReport extends Printable {
  headline: string;
  json(): JsonRollUp;
}

export interface Stacks {
  /** Those that could be read, by name. */
  plans: Map<string, OpenedPlan>;
  analyze(options?: SharedOptions): Promise<RollUpReport>;
}

const SHARED_OPTIONS = ['engine', 'only', 'parallelism', 'playFailures', 'tryFixes'];
const EXPERIMENTS = ['createFirst', 'deleteFirst', 'replace', 'edits'] as const;
const ANALYZE_OPTIONS = [...SHARED_OPTIONS, ...EXPERIMENTS, 'durations', 'fail', 'guesses', 'afterApply'];

const investigations = new WeakMap<OpenedPlan, Investigation>();

function inputFiles(files: PlanFile[]): InputFile[] {
  const remedy = 'Give each file as { name, content }, with a string or a Uint8Array.';
  if (!Array.isArray(files)) throw new InputError('The files', 'are not a list', remedy);
  return files.map((file) => {
    if (typeof file?.name !== 'string') throw new InputError('A file', 'has no name', remedy);
    const { name, content } = file;
    if (typeof content === 'string') return { name, bytes: new TextEncoder().encode(content) };
    // Not `instanceof`, which fails for bytes from another realm, such as a test runner's.
    const type = Object.prototype.toString.call(content).slice('[object '.length, -1);
    if (type === 'Uint8Array') return { name, bytes: content };
    throw new InputError(name, `has content of the type ${type}`, remedy);
  });
}

function opened(investigation: Investigation): OpenedPlan {
  const plan: OpenedPlan = {
    analyze: async (options = {}) => report(investigation, options),
    audit: (options = {}) => auditReport(investigation, options),
  };
  investigations.set(plan, investigation);
  return plan;
}

/** Reads a plan JSON and whatever goes with it. `plan` picks one of several plans by name. */
export async function openPlan(files: PlanFile[], options: { plan?: string } = {}): Promise<OpenedPlan> {
  checkNames(options, ['plan']);
  return opened(
    await openInvestigation(chooseDocuments(await readFiles(inputFiles(files), { hclWasm }), options.plan)),
  );
}

/** Predicts the change from one version of the sources to another, with no plan. `catalog` is as for `--catalog`. */
export async function openSources(
  before: PlanFile[],
  after: PlanFile[],
  options: { catalog?: object } = {},
): Promise<OpenedPlan> {
  checkNames(options, ['catalog']);
  const versions = await readVersions(inputFiles(before), inputFiles(after), { hclWasm });
  const catalogs = options.catalog ? [catalogDocument('The catalog option', options.catalog)] : [];
  return opened(await openInvestigation([...versions, ...catalogs]));
}

/** Reads any number of plans, and pairs each with its own files by their paths. */
export async function openStacks(files: PlanFile[]): Promise<Stacks> {
  const unusable: InputError[] = [];
  const documents = await readFiles(inputFiles(files), { hclWasm, onUnusable: (error) => unusable.push(error) });
  const several = splitStacks(documents, unusable);
  const stacks: OpenedStacks = several ? await openEach(several) : { read: [], unread: [] };
  if (!several) {
    const investigation = await openInvestigation(chooseDocuments(documents));
    stacks.read.push({ name: titleOfPlan(investigation.model), investigation });
  }
  return {
    plans: new Map(stacks.read.map(({ name, investigation }) => [name, opened(investigation)])),
    async analyze(options = {}) {
      checkOptions(options, SHARED_OPTIONS);
      const { tryFixes, ...settings } = options;
      const all = rollUp(stacks, settings);
      return {
        ...printable(all.outline, all.meets, tryFixes),
        headline: all.headline,
        json: copying(() => all.json(tryFixes)),
      };
    },
  };
}

/** Which findings `after` resolves or brings. Its gate counts only the new ones. */
export async function comparePlans(
  before: OpenedPlan,
  after: OpenedPlan,
  options: SharedOptions = {},
): Promise<ComparisonReport> {
  checkOptions(options, SHARED_OPTIONS);
  const { tryFixes, ...settings } = options;
  const analyse = (plan: OpenedPlan, which: string): Analysis => {
    const investigation = investigations.get(plan);
    if (!investigation?.model.plan)
      throw new InputError(which, 'is not an opened plan', 'Give what openPlan returns for a plan JSON.');
    return compare(investigation, settings).chosen;
  };
  const result = beforeAfter(analyse(before, 'The first argument'), analyse(after, 'The second argument'));
  return {
    ...printable(
      (scope) => beforeAfterOutline(result, scope),
      (conditions, accept) => meetsAny(result.after.model, () => gatedNews(result), conditions, accept),
      tryFixes,
    ),
    summary: result.sentence,
    json: copying(() => jsonBeforeAfter(result, tryFixes)),
  };
}

/** A caller may edit what it is given, while the stages behind it are remembered for later reports. */
function copying<T>(make: () => T): () => T {
  return () => structuredClone(make());
}

function printable(
  outline: (scope: Scope) => Outline,
  meets: (conditions: string[], accept?: string[]) => boolean,
  triesAllFixes?: boolean,
): Printable {
  const scopeOf = (options: { full?: boolean }, length: Scope['length']): Scope => {
    checkNames(options, ['full']);
    return { length: options.full ? 'full' : length, triesAllFixes };
  };
  return {
    text: (options = {}) => renderText(outline(scopeOf(options, 'screen'))),
    markdown: (options = {}) =>
      renderMarkdown(outline(scopeOf(options, 'comment')), options.full ? Infinity : undefined),
    failsOn(conditions, options = {}) {
      checkNames(options, ['accept']);
      for (const condition of conditions) requireAmong(condition, CONDITIONS, 'a condition');
      return meets(conditions, options.accept);
    },
  };
}

async function auditReport(investigation: Investigation, options: AuditOptions): Promise<AuditReport> {
  checkOptions(options, [...ANALYZE_OPTIONS, 'destroys', 'onProgress', 'signal']);
  const { destroys, onProgress, signal, tryFixes, ...requested } = options;
  const { model } = investigation;
  const targets = destroys && requireBlocks(model, destroys);
  const work = audit(model, settingsFor(investigation, requested), { targets, triesAllFixes: tryFixes });
  const result = await inTurns(work, (progress) => {
    signal?.throwIfAborted();
    onProgress?.(progress);
  });
  return {
    headline: result.headline.sentence,
    json: copying(() => jsonAudit(result)),
    text: () => renderText(auditOutline(result)),
    markdown: () => renderMarkdown(auditOutline(result)),
  };
}

function checkNames(options: object, known: string[]): void {
  for (const name of Object.keys(options)) requireAmong(name, known, 'an option');
}

function checkOptions(options: AnalyzeOptions, known: string[]): void {
  checkNames(options, known);
  const odd = EXPERIMENTS.find((name) => options[name] !== undefined && !Array.isArray(options[name]));
  if (odd) throw new InputError(`The ${odd} option`, 'is not a list', 'Give an array, even of one.');
  if (options.only !== undefined && !SIDES.includes(options.only))
    throw new InputError(options.only, 'is not an engine', `Choose ${SIDES.join(' or ')}.`);
  if (options.durations !== undefined) checkDurations('The durations option', options.durations);
  if (options.parallelism !== undefined) checkParallelism(options.parallelism);
  if (options.engine !== undefined) checkEngine(options.engine);
}

function report(investigation: Investigation, { tryFixes, ...options }: AnalyzeOptions): Report {
  checkOptions(options, ANALYZE_OPTIONS);
  const { model, details } = investigation;
  const { chosen, json, warning } = compare(investigation, options);
  return {
    headline: headlineText(chosen.headline),
    verdict: chosen.verdict.sentence,
    warnings: [...inputWarnings(model), ...(warning ? [warning] : [])],
    json: copying(() => json(tryFixes)),
    changes: copying(() => jsonChanges(chosen, details)),
    ...printable(
      (scope) => summaryOutline(chosen, details, scope),
      (conditions, accept) => meetsAny(chosen.model, () => gatedAnalysis(chosen), conditions, accept),
      tryFixes,
    ),
    why: (address) =>
      whyOutlines(chosen, details, requireInstances(model, address))
        .map((outline) => renderText(outline))
        .join('\n'),
  };
}
