/** What every kind of finding is put together from. */
import type { Basis, Decision, Confidence, Run, Side, StepIndex } from '../../engines/run';
import { blockOf } from '../../model/lookup';
import type { InstanceId, Model } from '../../model/model';
import { at, groupBy, unique } from '../../base/collections';
import { listInWords, plural } from '../../base/words';
import type { Prediction } from '../analysis';
import { SEVERITIES, type Finding, type Severity } from './finding';

export type Some<T> = [T, ...T[]];

const WEAKEST_FIRST: Basis[] = ['assumed', 'known', 'observed'];
const MOST_EXAMPLES = 3;

export function decisionOf(prediction: Prediction, side: Side, id: InstanceId): Decision {
  return at(prediction.runs[side].decisions, id);
}

/** The sides on which anything runs at all. */
export function runningSides({ sides, runs }: Prediction): Side[] {
  return sides.filter((side) => !runs[side].cycle);
}

export function isSome<T>(items: T[]): items is Some<T> {
  return items.length > 0;
}

/** One group for each key, which becomes the finding's id. */
export function foldBy<T>(cases: T[], keyOf: (item: T) => string): [string, Some<T>][] {
  return [...groupBy(cases, keyOf)].flatMap(([key, group]) => (isSome(group) ? [[key, group]] : []));
}

/** A finding is as sure as the least sure thing that it rests on. */
export function weakest(all: readonly Confidence[]): Confidence {
  const basis = WEAKEST_FIRST.find((one) => all.some((confidence) => confidence.basis === one)) ?? 'known';
  return { basis, guesses: basis === 'assumed' ? unique(all.flatMap(({ guesses }) => guesses)) : [] };
}

export function worst(severities: readonly Severity[]): Severity {
  return SEVERITIES.find((severity) => severities.includes(severity)) ?? 'low';
}

export function momentOf({ runs }: Prediction, side: Side, step: StepIndex | null): Finding['moment'] {
  return step === null ? null : { side, step: at(runs[side].steps, step).id };
}

export function stepId(run: Run, step: StepIndex): string {
  return at(run.steps, step).id;
}

export function blockAddress(model: Model, id: InstanceId): string {
  return blockOf(model, id).address;
}

/** The block without its modules, for a title. */
export function shortName(model: Model, id: InstanceId): string {
  const { type, name } = blockOf(model, id);
  return `${type}.${name}`;
}

/** "On both engines", or "On OpenTofu only". */
export function onEngines(prediction: Prediction, sides: readonly Side[]): string {
  const [side] = sides;
  if (side === undefined || sides.length > 1) return 'On both engines';
  return `On ${prediction.runs[side].label}${runningSides(prediction).length > 1 ? ' only' : ''}`;
}

/** The value in quotation marks, or other words where an export has dropped it. */
export function quoted(fact: { quote?: string }, otherwise: string): string {
  return fact.quote === undefined ? otherwise : JSON.stringify(fact.quote);
}

/** A line for each of the first few cases, and a count of the rest. */
export function examples<T>(cases: readonly T[], describe: (item: T) => string): string[] {
  const shown = cases.length > MOST_EXAMPLES + 1 ? cases.slice(0, MOST_EXAMPLES) : cases;
  const rest = cases.length - shown.length;
  return [...unique(shown.map(describe)), ...(rest > 0 ? [`The same goes for ${plural(rest, 'further case')}.`] : [])];
}

/** "a, b, c and 4 more". */
export function someOf(items: readonly string[]): string {
  if (items.length <= MOST_EXAMPLES + 1) return listInWords(items);
  return listInWords([...items.slice(0, MOST_EXAMPLES), `${items.length - MOST_EXAMPLES} more`]);
}

/** The wording for one thing or for several. */
export function byCount(items: readonly unknown[], one: string, several: string): string {
  return items.length === 1 ? one : several;
}
