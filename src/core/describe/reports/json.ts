/** `--format json`. Scripts rely on these fields: add to them, and never remove or rename one. */
import { changingInstances, tellingSide } from '../../analysis/causes';
import { rootsOf } from '../../analysis/root-causes';
import { at, remember } from '../../base/collections';
import type { Run, Step } from '../../engines/run';
import { foldAddresses, labelOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import { SIDES } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import type { Analysis } from '../analysis';
import type { Divergence } from '../divergences';
import type { Finding } from '../findings';
import { describeCaveats } from '../limits';

export interface JsonStep {
  id: string;
  op: Step['op'];
  /** These three are absent from a join. */
  address?: string;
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
}

export interface JsonReport {
  formatVersion: 1;
  plan: Model['plan'];
  verdict: { message: string; basis: string };
  engines: Record<string, JsonEngine>;
  /** The logs that were given, in the same shape. */
  recorded: Record<string, JsonEngine>;
  resources: { address: string; deposed?: string; actions: Record<string, string>; rootCauses: string[] }[];
  divergences: JsonDivergence[];
  findings: (Pick<Finding, 'kind' | 'severity' | 'message' | 'basis' | 'evidence'> & {
    addresses: string[];
    causedBy: string[];
    engines: string[];
    remedy: { text: string; hcl?: string };
  })[];
  guesses: { id: string; question: string; answer: boolean; why: string; affects: string[] }[];
  uncertainties: { message: string; settledBy?: { file: string; command?: string } }[];
  warnings: string[];
}

/** `further` is the same plan under another Pulumi profile, whose run is added under its key. */
export function jsonReport(analysis: Analysis, further?: Analysis): JsonReport {
  const { model, runs, verdict } = analysis;
  const predicted = [...analysis.sides.map((side) => runs[side]), ...(further ? [further.runs.pulumi] : [])];
  const recorded = SIDES.flatMap((side) => analysis.replays[side]?.run ?? []).filter((run) => run.recorded);
  const byEngine = (some: Run[]): Record<string, JsonEngine> =>
    Object.fromEntries(some.map((run) => [run.engine, engineJson(model, run)]));
  return {
    formatVersion: 1,
    plan: model.plan,
    verdict: { message: verdict.sentence, basis: verdict.basis },
    engines: byEngine(predicted),
    recorded: byEngine(recorded),
    resources: resourcesJson(analysis, predicted),
    divergences: analysis.divergences.flatMap((divergence) => divergenceJson(analysis, divergence)),
    findings: analysis.findings.map(
      ({ kind, severity, message, basis, evidence, instances, causedBy, sides, remedy }) => ({
        kind,
        severity,
        message,
        addresses: foldAddresses(model, instances),
        causedBy: foldAddresses(model, causedBy),
        engines: sides.map((side) => runs[side].engine),
        basis,
        evidence,
        remedy: { text: remedy.text, hcl: remedy.hcl },
      }),
    ),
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

function engineJson(model: Model, run: Run): JsonEngine {
  const { label, steps, cycle, duration } = run;
  const stepJson = ({ id, op, instance, start, end, waits, timing, failed }: Step): JsonStep => {
    const waitsFor: string[] = [];
    const waitsByChance: string[] = [];
    for (const { on, certainty } of waits)
      (certainty === 'guaranteed' ? waitsFor : waitsByChance).push(at(steps, on).id);
    if (instance === null) return { id, op, waitsFor, waitsByChance };
    return {
      id,
      op,
      address: at(model.instances, instance).address,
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
    return { address, deposed, actions, rootCauses: remember(folded, roots, () => foldAddresses(model, roots)) };
  });
}

/** An order that is only inferred is no guarantee, so scripts see it as possible. */
export function reportedKind(divergence: Divergence): Divergence['kind'] {
  return divergence.kind === 'order' && divergence.inferred ? 'possible' : divergence.kind;
}

function divergenceJson({ model, runs }: Analysis, divergence: Divergence): JsonDivergence[] {
  const { basis, sentence: message } = divergence;
  const kind = reportedKind(divergence);
  if (divergence.kind === 'order') {
    const { steps, keptBy, count } = divergence;
    return [{ kind, steps, keptBy: runs[keptBy].engine, count, basis, message }];
  }
  return divergence.instances.map((id) => ({ kind, address: labelOf(at(model.instances, id)), basis, message }));
}
