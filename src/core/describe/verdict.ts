/** How the engines compare, in one sentence. */
import type { OrderResult } from '../analysis/divergences';
import type { Prediction } from '../analysis/predict';
import type { Results } from '../analysis/results';
import type { VerdictResult } from '../analysis/verdict';
import { at, groupBy } from '../base/collections';
import { listInWords, plural } from '../base/words';
import type { Run } from '../engines/run';
import type { Model } from '../model/model';
import { otherSide } from '../model/settings';
import type { InstanceId } from '../model/stack';
import { conditionOf, proviso } from './guesses';
import { areNamed, subjectsInWords } from './nouns';
import { summaryOfReplay } from './replay/summary';
import { DOES, engineName, stepInWords } from './wording';

export interface Verdict extends Pick<VerdictResult, 'tone' | 'basis' | 'guesses'> {
  sentence: string;
}

const LONGEST_NAMED_PAIR = 70;

export function describeVerdict(results: Results): Verdict {
  const { tone, basis, guesses } = results.verdict();
  return { tone, basis, guesses, sentence: sentenceOf(results, results.verdict()) };
}

function sentenceOf(results: Results, verdict: VerdictResult): string {
  const { model, runs, sides, replays } = results;
  const tool = engineName(runs.opentofu);
  const sameCalls = (calls: number): string =>
    `${tool} and Pulumi take the same ${calls === 1 ? 'step' : plural(calls, 'step')}`;
  switch (verdict.tone) {
    case 'recorded':
      return sides
        .flatMap((side) => replays[side] ?? [])
        .map((replay) => summaryOfReplay(model, replay))
        .join(' ');
    case 'blocked':
      return verdict.byCycle
        ? `${tool} cannot apply this plan: its steps wait for each other in a cycle.`
        : `${tool} cannot apply this plan: planning failed, so it shows only part of the change.`;
    case 'alone':
      return `${engineName(runs[at(sides, 0)])} ${actionsInWords(runs[at(sides, 0)])}.`;
    case 'unsupported':
      return `${tool} can apply this, but pulumi-hcl rejects the configuration.`;
    case 'empty':
      return emptySentence(model, sides.length > 1);
    case 'outcome':
      return `${outcomeClauses(results, verdict.instances)}${proviso(results, verdict.guesses)}.`;
    case 'order':
      return `${sameCalls(verdict.calls)}, but ${orderClause(results, verdict.order)}${proviso({ model, asked: results.possible().asked }, verdict.guesses)}.`;
    default: {
      const manner = verdict.deletesInTurn
        ? ', though Pulumi destroys dependents one at a time'
        : verdict.calls > 1
          ? ' in the same order'
          : '';
      if (verdict.tone === 'agree')
        return `${sameCalls(verdict.calls)}${manner}${verdict.basis === 'assumed' ? ', as far as these files show' : ''}.`;
      const unless = conditionOf(model, results.possible().asked, verdict.guesses, true) ?? 'a guess is wrong';
      return `${sameCalls(verdict.calls)}${manner}, unless ${unless}.`;
    }
  }
}

/** Names the two steps where that is short. */
function orderClause({ runs }: Prediction, { keptBy, first, second, opposite, count }: OrderResult): string {
  const [name, other] = [engineName(runs[keptBy]), engineName(runs[otherSide(keptBy)])];
  if (count > 2 || first.id.length + second.id.length >= LONGEST_NAMED_PAIR) return 'in a different order';
  return `${name} ${stepInWords(first)} before it ${stepInWords(second)}, and ${other} ${opposite ? 'does the reverse' : 'does not wait'}`;
}

function actionsInWords({ decisions }: Run): string {
  const counts = [...groupBy(decisions, ({ action }) => action)].filter(([action]) => action !== 'none');
  return listInWords(
    counts.map(([action, { length }], place) => `${DOES[action]} ${place ? length : plural(length, 'resource')}`),
  );
}

function emptySentence(model: Model, isCompared: boolean): string {
  if (model.plan?.mode === 'refresh-only') return 'This plan only refreshes the state, and changes no resource.';
  const isBookkeeping = model.instances.some(
    ({ previousAddress, importing }) => previousAddress !== undefined || importing,
  );
  const outputs = model.plan?.changedOutputs;
  if (isBookkeeping && outputs) return `This plan only moves or imports, and changes ${plural(outputs, 'output')}.`;
  if (isBookkeeping) return 'This plan only moves or imports, and changes no resource.';
  if (outputs) return `This plan changes ${plural(outputs, 'output')}, and no resource.`;
  return `No resource changes${isCompared ? ' on either engine' : ''}.`;
}

function outcomeClauses({ model, runs }: Prediction, instances: InstanceId[]): string {
  const tool = engineName(runs.opentofu);
  const replacedBy = (run: Run): InstanceId[] => instances.filter((id) => at(run.decisions, id).action === 'replace');
  const clause = (run: Run, other: Run): string[] => {
    const ids = replacedBy(run);
    if (!ids.length) return [];
    const joiner = areNamed(model, ids) ? ', which' : ' that';
    return [`${engineName(run)} replaces ${subjectsInWords(model, ids)}${joiner} ${engineName(other)} keeps`];
  };
  const clauses = [...clause(runs.opentofu, runs.pulumi), ...clause(runs.pulumi, runs.opentofu)];
  return clauses.join(', and ') || `${tool} and Pulumi treat ${subjectsInWords(model, instances)} differently`;
}
