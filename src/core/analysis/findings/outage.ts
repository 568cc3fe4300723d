import { dataHeldBy, traitsOf } from '../../catalog/traits';
import { ASSUMED } from '../../engines/confidence';
import type { Decision, Run, Side, Step } from '../../engines/run';
import { blockOf, describeInstances } from '../../model/lookup';
import type { Block, InstanceId } from '../../model/model';
import { at, remember, unique } from '../../base/collections';
import { formatSeconds, plural } from '../../base/words';
import type { Prediction } from '../analysis';
import { rootsOf } from '../root-causes';
import { nameOf } from '../../describe/wording';
import type { Finding, Severity } from './finding';
import { keptNameOf } from './kept-name';
import { outageRemedy } from './outage-remedy';
import * as parts from './parts';
import { descentOf } from './roots';

interface Case {
  id: InstanceId;
  sides: parts.Some<Side>;
  root: InstanceId;
  data: ReturnType<typeof dataHeldBy>;
  serves?: true;
  /** Only a value that is unknown in the plan replaces it. */
  needless: boolean;
}

/** From this many objects on, an outage is that of an environment. */
const WIDE = 10;

export function findOutages(prediction: Prediction): Finding[] {
  const { model } = prediction;
  const running = parts.runningSides(prediction);
  const cases: Case[] = [];
  const kinds = new Map<Block, Pick<Case, 'data' | 'serves'> & { local?: true }>();
  model.instances.forEach((_, id) => {
    const sides = running.filter((side) => leavesGap(parts.decisionOf(prediction, side, id)));
    if (!parts.isSome(sides)) return;
    const block = blockOf(model, id);
    const { data, serves, local } = remember(kinds, block, () => ({
      ...traitsOf(block.type),
      data: dataHeldBy(block.type),
    }));
    if (local) return;
    const { root } = descentOf(prediction.runs[sides[0]], id);
    const needless =
      root !== id && sides[0] === 'opentofu' && parts.decisionOf(prediction, 'pulumi', id).action !== 'replace';
    cases.push({ id, sides, root, data, serves, needless });
  });
  // Lost data is never buried among the other effects of its cause.
  const keyOf = ({ root, data, sides }: Case): string =>
    data ? `${parts.blockAddress(model, root)} data ${sides.join()}` : parts.blockAddress(model, root);
  return parts.foldBy(cases, keyOf).map(([key, group]) => describe(prediction, key, group));
}

function leavesGap({ action, createFirst }: Decision): boolean {
  return action === 'replace' && !createFirst;
}

function severityOf(cases: Case[]): Severity {
  const serving = cases.filter(({ serves }) => serves);
  if (cases.some(({ data }) => data) || serving.some(({ needless }) => needless)) return 'high';
  if (serving.length > 0) return cases.length >= WIDE ? 'high' : 'medium';
  return cases.length >= WIDE || cases.some(({ needless }) => needless) ? 'medium' : 'low';
}

function describe(prediction: Prediction, key: string, cases: parts.Some<Case>): Finding {
  const { model } = prediction;
  const lead = cases.find(({ id, root }) => id === root) ?? cases.find(({ serves }) => serves) ?? cases[0];
  const ids = unique([lead.id, ...cases.map(({ id }) => id)]);
  const roots = unique(cases.map(({ root }) => root));
  const sides = prediction.sides.filter((side) => cases.some((one) => one.sides.includes(side)));
  const needless = cases.filter((one) => one.needless).map(({ id }) => id);
  const [is, it] = ids.length === 1 ? ['is', 'its replacement is'] : ['are', 'their replacements are'];
  const confidence = cases.map(({ id, sides: on }) => parts.decisionOf(prediction, on[0], id));

  return {
    id: `outage ${key}`,
    kind: 'outage',
    severity: severityOf(cases),
    sides,
    title: lead.data
      ? `${parts.shortName(model, lead.id)} loses ${lead.data.what}`
      : `${ids.length === 1 ? `${parts.shortName(model, lead.id)} is` : `${plural(ids.length, 'resource')} are`} gone for a while` +
        (ids.length === 1 ? '' : ` because of ${parts.shortName(model, lead.root)}`),
    message: [
      `${parts.onEngines(prediction, sides)}, ${describeInstances(model, ids)} ${is} deleted before ${it} created.`,
      ...(lead.data ? [`${parts.byCount(ids, 'It', 'Each')} loses ${lead.data.what}.`] : []),
      ...lingeringName(prediction, lead.id),
      ...(ids.includes(lead.root) ? [] : [`The cause is the change to ${describeInstances(model, roots)}.`]),
      ...(needless.length > 0 ? [needlessSentence(prediction, needless, ids)] : []),
    ].join(' '),
    evidence: sides.flatMap((side) =>
      gapsOn(
        prediction,
        side,
        cases.filter((one) => one.sides.includes(side)).map(({ id }) => id),
      ),
    ),
    remedy: outageRemedy(prediction, { ids, needless, side: lead.sides[0], holdsData: lead.data !== null }),
    instances: ids,
    causedBy: unique([...roots, ...unique(cases.map(({ id, sides: on }) => rootsOf(prediction, on[0], id))).flat()]),
    moment: parts.momentOf(prediction, lead.sides[0], parts.decisionOf(prediction, lead.sides[0], lead.id).remove),
    ...parts.weakest([...confidence, ...(lead.data?.listed === false ? [ASSUMED] : [])]),
  };
}

function lingeringName(prediction: Prediction, id: InstanceId): string[] {
  const { nameLingers } = traitsOf(blockOf(prediction.model, id).type);
  return nameLingers && keptNameOf(prediction, id)
    ? [`Its name stays taken ${nameLingers}, so the create may fail.`]
    : [];
}

function needlessSentence({ runs }: Prediction, needless: InstanceId[], all: InstanceId[]): string {
  const which = needless.length === all.length ? parts.byCount(all, 'it', 'them') : `${needless.length} of them`;
  return `Only a value that is unknown in the plan replaces ${which}; if that comes back the same, ${runs.pulumi.label} does not.`;
}

interface Gap {
  id: InstanceId;
  remove: Step;
  apply: Step;
  seconds: number;
}

/** From the start of the delete to the end of the create. Endless when the run stops in between. */
function gapOf(run: Run, id: InstanceId): Gap | null {
  const decision = at(run.decisions, id);
  if (decision.remove === null || decision.apply === null) return null;
  const remove = at(run.steps, decision.remove);
  const apply = at(run.steps, decision.apply);
  if (remove.start === null || remove.failed) return null;
  return { id, remove, apply, seconds: apply.end === null || apply.failed ? Infinity : apply.end - remove.start };
}

function gapsOn({ model, runs }: Prediction, side: Side, ids: InstanceId[]): string[] {
  const run = runs[side];
  const longest = ids
    .map((id) => gapOf(run, id))
    .reduce((best, gap) => (gap && (!best || gap.seconds > best.seconds) ? gap : best), null);
  if (!longest) return [];
  const count = ids.length > 1 ? `of ${plural(ids.length, 'object')}, ` : '';
  const subject = `${run.label}: ${count}${nameOf(model, longest.id)}`;
  if (longest.seconds === Infinity) return [`${subject} stays deleted, because the run fails.`];
  const between = stepsBetween(run, longest);
  const wait = between.length > 0 ? ` Its create has to wait for ${parts.someOf(between)}.` : '';
  const about = longest.apply.timing === 'estimated' ? 'an estimated ' : '';
  return [`${subject} is gone${count && ' longest,'} for ${about}${formatSeconds(longest.seconds)}.${wait}`];
}

/** What lengthens a gap: the chain of last waits from the create back to the delete, the slowest steps first. */
function stepsBetween(run: Run, { remove, apply }: Gap): string[] {
  const lastWaitOf = ({ waits }: Step): Step | undefined =>
    waits
      .map(({ on }) => at(run.steps, on))
      .reduce<Step | undefined>((last, step) => (last && (last.end ?? 0) >= (step.end ?? 0) ? last : step), undefined);
  const chain: Step[] = [];
  for (let step = lastWaitOf(apply); step && (step.end ?? 0) > (remove.end ?? 0); step = lastWaitOf(step)) {
    if (step.op !== 'join') chain.push(step);
  }
  const length = ({ start, end }: Step): number => (end ?? 0) - (start ?? 0);
  return chain.toSorted((a, b) => length(b) - length(a)).map(({ id }) => id);
}
