/** `--format json`. Scripts rely on these fields: add to them, and never remove or rename one. */
import { changingInstances, tellingSide } from '../../analysis/causes';
import { missingIn, type Consequences } from '../../analysis/consequences';
import { nextPlanAfter, type NextChange } from '../../analysis/next-plan';
import { altersPlan } from '../../analysis/predict';
import { rootsOf } from '../../analysis/root-causes';
import { at, remember } from '../../base/collections';
import type { ValueRow } from '../../diff/rows';
import type { Run, Step } from '../../engines/run';
import { foldAddresses, labelOf, nameOf, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import { SIDES } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import type { Details } from '../../privacy/details';
import type { Analysis } from '../analysis';
import { listChanges, type ChangeKind } from '../changes';
import { instancesOf } from '../consequences';
import type { Divergence } from '../divergences';
import type { Finding } from '../findings';
import type { Fix } from '../fixes';
import { headlineText } from '../headline';
import { describeCaveats } from '../limits';
import { unlikelySteps } from '../preview';
import { fixesToReport } from './sections/items';

export interface JsonStep {
  id: string;
  op: Step['op'];
  /** These three are absent from a join. */
  address?: string;
  /** Where Pulumi's files are the source. */
  urn?: string;
  start?: number | null;
  end?: number | null;
  waitsFor: string[];
  waitsByChance: string[];
  timing?: Step['timing'];
  failed?: true;
}

export interface JsonEngine {
  label: string;
  cycle: string[] | null;
  duration: number;
  caveats: string[];
  steps: JsonStep[];
}

export interface JsonDivergence {
  kind: Divergence['kind'];
  address?: string;
  steps?: [string, string];
  keptBy?: string;
  count?: number;
  basis: string;
  message: string;
  fixes: JsonFix[];
}

export type JsonFix = Pick<Fix, 'text' | 'hcl' | 'flags'>;

export interface JsonConsequences {
  from: 'prediction' | 'log';
  /** Why the engine refuses the whole plan, if it does. */
  blocked?: 'cycle' | 'errored' | 'prevent-destroy';
  failsAt: string[];
  dataLost: string[];
  missing: string[];
  tainted: string[];
  /** What a plan made after this apply would hold, with the configuration unchanged. */
  nextPlan: { address: string; action: NextChange['action']; why: NextChange['why']; basis: string }[];
}

export interface JsonReport {
  formatVersion: 1;
  plan: Model['plan'];
  headline: { message: string; severity: string; basis: string; addresses: string[] };
  consequences: Record<string, JsonConsequences>;
  verdict: { message: string; basis: string };
  engines: Record<string, JsonEngine>;
  /** The logs that were given, in the same shape. */
  recorded: Record<string, JsonEngine>;
  resources: { address: string; deposed?: string; actions: Record<string, string>; rootCauses: string[] }[];
  divergences: JsonDivergence[];
  findings: (Pick<Finding, 'id' | 'kind' | 'severity' | 'message' | 'basis' | 'evidence'> & {
    addresses: string[];
    causedBy: string[];
    engines: string[];
    /** The first fix, or else advice. */
    remedy: { text: string; hcl?: string };
    fixes: JsonFix[];
  })[];
  /** What a Pulumi preview shows, and `up` will probably not do, or did not. */
  unlikely: { address: string; urn?: string; previewed: string; actual: string; basis: string; message: string }[];
  /** False where a large plan's `fixes` were left empty to save time. */
  fixesTried: boolean;
  guesses: { id: string; question: string; answer: boolean; why: string; affects: string[] }[];
  uncertainties: { message: string; settledBy?: { file: string; command?: string } }[];
  warnings: string[];
  /** Only on request, since comparing values takes time. */
  changes?: JsonChange[];
}

export interface JsonChange {
  kind: ChangeKind;
  /** An address, or an output's name. */
  name: string;
  remark?: string;
  /** Those that change. Each is written as in HCL, or is null for none. */
  values: Omit<ValueRow, 'changed'>[];
}

export function jsonChanges(analysis: Analysis, details: Details): JsonChange[] {
  return listChanges(analysis, details).map(({ kind, name, remark, rows }) => ({
    kind,
    name,
    remark,
    values: rows().flatMap(({ changed, ...row }) => (changed ? row : [])),
  }));
}

/** `further` is the same plan under another Pulumi profile, whose run is added under its key. */
export function jsonReport(analysis: Analysis, further?: Analysis, triesAllFixes = false): JsonReport {
  const { model, runs, verdict, headline } = analysis;
  const tried = fixesToReport(analysis, triesAllFixes);
  let isAnyUntried = false;
  const fixesOf = (id: string): JsonFix[] => {
    const fixes = tried(id);
    isAnyUntried ||= fixes === null;
    return (fixes ?? []).map(({ text, hcl, flags }) => ({ text, hcl, flags }));
  };
  const findings = analysis.findings.map((finding) => findingJson(analysis, finding, fixesOf(finding.id)));
  const divergences = analysis.divergences.flatMap((one) =>
    divergenceJson(analysis, one, one.kind === 'outcome' ? fixesOf(one.id) : []),
  );
  const endings = [
    ...analysis.sides.map((side) => analysis.consequences[side]),
    ...(further ? [further.consequences.pulumi] : []),
  ];
  const predicted = [...analysis.sides.map((side) => runs[side]), ...(further ? [further.runs.pulumi] : [])];
  const recorded = SIDES.flatMap((side) => analysis.replays[side]?.run ?? []).filter((run) => run.recorded);
  const byEngine = (some: Run[]): Record<string, JsonEngine> =>
    Object.fromEntries(some.map((run) => [run.engine, engineJson(model, run)]));
  return {
    formatVersion: 1,
    plan: model.plan?.program ? null : model.plan,
    headline: {
      message: headlineText(headline),
      severity: headline.severity,
      basis: headline.basis,
      addresses: foldAddresses(model, headline.instances),
    },
    consequences: Object.fromEntries(endings.map((one) => [one.run.engine, consequencesJson(model, one)])),
    verdict: { message: verdict.sentence, basis: verdict.basis },
    engines: byEngine(predicted),
    recorded: byEngine(recorded),
    resources: resourcesJson(analysis, predicted),
    divergences,
    findings,
    unlikely: unlikelySteps(analysis).map(({ instance, promised, actual, text }) => ({
      address: nameOf(model, instance),
      urn: at(model.instances, instance).urn,
      previewed: promised.action,
      actual: actual.action,
      basis: actual.basis,
      message: text,
    })),
    fixesTried: !isAnyUntried,
    guesses: analysis.guesses.map(({ id, question, answer, why, affects }) => ({
      id,
      question,
      answer,
      why,
      affects: foldAddresses(model, affects),
    })),
    uncertainties: analysis.uncertainties.map(({ text, settledBy }) => ({ message: text, settledBy })),
    warnings: model.warnings,
  };
}

function consequencesJson(model: Model, consequences: Consequences): JsonConsequences {
  const { from, run, blocked, failures, dataLost, tainted } = consequences;
  const addresses = (ids: InstanceId[]): string[] => ids.toSorted((a, b) => a - b).map((id) => nameOf(model, id));
  return {
    from,
    blocked: blocked ?? undefined,
    failsAt: failures.map(({ step }) => at(run.steps, step).id),
    dataLost: addresses(instancesOf(dataLost)),
    missing: addresses(missingIn(consequences)),
    tainted: addresses(tainted),
    nextPlan: nextPlanAfter(model, consequences).changes.map(({ instance, action, why, basis }) => ({
      address: nameOf(model, instance),
      action,
      why,
      basis,
    })),
  };
}

export function findingJson(
  { model, runs }: Analysis,
  finding: Finding,
  tried: JsonFix[],
): JsonReport['findings'][number] {
  const fixes = tried.map(({ text, hcl, flags }) => ({ text, hcl, flags }));
  const { id, kind, severity, message, basis, endings, evidence, instances, causedBy, sides, advice } = finding;
  return {
    id,
    kind,
    severity,
    message,
    addresses: foldAddresses(model, instances),
    causedBy: foldAddresses(model, causedBy),
    engines: sides.map((side) => runs[side].engine),
    basis,
    evidence: [...endings, ...evidence],
    remedy: { text: fixes[0]?.text ?? advice, hcl: fixes[0]?.hcl },
    fixes,
  };
}

function engineJson(model: Model, run: Run): JsonEngine {
  const { label, steps, cycle, duration } = run;
  const stepJson = ({ id, op, instance, start, end, waits, timing, failed, skipsProvider }: Step): JsonStep => {
    const waitsFor: string[] = [];
    const waitsByChance: string[] = [];
    for (const { on, certainty } of waits)
      (certainty === 'guaranteed' ? waitsFor : waitsByChance).push(at(steps, on).id);
    if (instance === null || (skipsProvider && model.plan?.program)) return { id, op: 'join', waitsFor, waitsByChance };
    return {
      id,
      op,
      address: at(model.instances, instance).address,
      urn: at(model.instances, instance).urn,
      start,
      end,
      waitsFor,
      waitsByChance,
      timing,
      failed: failed || undefined,
    };
  };
  return {
    label,
    cycle: cycle?.map((index) => at(steps, index).id) ?? null,
    duration,
    caveats: describeCaveats(model, run),
    steps: steps.map(stepJson),
  };
}

function resourcesJson(analysis: Analysis, runs: Run[]): JsonReport['resources'] {
  const { model } = analysis;
  const folded = new Map<InstanceId[], string[]>();
  return changingInstances(analysis).map((id) => {
    const { address, deposed } = at(model.instances, id);
    const roots = rootsOf(analysis, tellingSide(analysis, id), id);
    const actions: Record<string, string> = {};
    for (const { engine, decisions } of runs) actions[engine] = at(decisions, id).action;
    // An experiment stands in for a plan, which would list the update. Only a guess says that it takes no step.
    const isSparedOnGuess =
      actions['opentofu'] === 'none' && at(analysis.runs.opentofu.decisions, id).basis === 'assumed';
    if (isSparedOnGuess && altersPlan(analysis.settings) && plannedOf(model, id).action === 'update')
      actions['opentofu'] = 'update';
    return { address, deposed, actions, rootCauses: remember(folded, roots, () => foldAddresses(model, roots)) };
  });
}

/** An order that is only inferred is no guarantee, so scripts see it as possible. */
export function reportedKind(divergence: Divergence): Divergence['kind'] {
  return divergence.kind === 'order' && divergence.inferred ? 'possible' : divergence.kind;
}

function divergenceJson({ model, runs }: Analysis, divergence: Divergence, fixes: JsonFix[]): JsonDivergence[] {
  const { basis, sentence: message } = divergence;
  const kind = reportedKind(divergence);
  if (divergence.kind === 'order') {
    const { steps, keptBy, count } = divergence;
    return [{ kind, steps, keptBy: runs[keptBy].engine, count, basis, message, fixes }];
  }
  return divergence.instances.map((id) => ({ kind, address: labelOf(at(model.instances, id)), basis, message, fixes }));
}
