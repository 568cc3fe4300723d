import { at, groupBy, unique } from '../../base/collections';
import { overlaps } from '../../base/paths';
import type { Basis, Confidence } from '../../engines/confidence';
import type { Run, ScheduledDecision, StepIndex } from '../../engines/run';
import { blockOf, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Hold } from '../../model/names';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import { ownSides, type Prediction } from '../predict';

export const FINDING_KINDS = [
  'missing-edge',
  'undeclared-target',
  'deferred-read',
  'outage',
  'name-collision',
  'deleted-while-held',
  'stale-dependent',
  'index-shift',
  'same-object-twice',
  'inherited-create-first',
  'guard-bypassed',
  'deposed',
  'cycle',
  'data-loss',
  'delete-refused',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

/** The worst comes first. */
export const SEVERITIES = ['high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface FindingFacts extends Confidence {
  severity: Severity;
  sides: Side[];
  /** What suffers. */
  instances: InstanceId[];
  /** Because of what. */
  causedBy: InstanceId[];
  /** The step at whose start it happens. */
  moment: { side: Side; step: string } | null;
  suspectedEdges?: SuspectedEdge[];
  /** A value for `Settings.unluckyOrder` that shows the harm. */
  unluckyOrder?: [string, string];
  effects?: Effect[];
}

/** What the service does at one of an engine's steps, which the engine does not expect. */
export interface Effect {
  side: Side;
  step: StepIndex;
  /** The step `fails`; or its success `removes` the instance's object; or it `blocks` the whole plan. */
  kind: 'fails' | 'removes' | 'blocks';
  instance: InstanceId;
  /** It happens only if a race is lost, or if something holds that the files do not show. */
  chance?: 'race' | 'unproven';
}

export function effectAt(
  side: Side,
  step: StepIndex | null,
  kind: Effect['kind'],
  instance: InstanceId,
  chance?: Effect['chance'],
): Effect[] {
  return step === null ? [] : [{ side, step, kind, instance, chance }];
}

/** A dependency that looks real but that nothing declares. */
export interface SuspectedEdge {
  dependent: InstanceId;
  dependency: InstanceId;
}

/** A finding, with the cases that it sums up. */
export interface Found<Kind extends FindingKind, Case> extends FindingFacts {
  /** Stable between analyses of one plan. */
  id: string;
  kind: Kind;
  cases: Some<Case>;
}

/** One finding for each key, which becomes its id. */
export function foldCases<Kind extends FindingKind, Case, Facts extends FindingFacts>(
  kind: Kind,
  all: Case[],
  keyOf: (one: Case) => string,
  assess: (cases: Some<Case>) => Facts,
): (Found<Kind, Case> & Facts)[] {
  return [...groupBy(all, keyOf)].flatMap(([key, cases]) =>
    isSome(cases) ? { id: `${kind} ${key}`, kind, cases, ...assess(cases) } : [],
  );
}

export type Some<T> = [T, ...T[]];

const WEAKEST_FIRST: Basis[] = ['assumed', 'known', 'observed'];

export function decisionOf(prediction: Prediction, side: Side, id: InstanceId): ScheduledDecision {
  return at(prediction.runs[side].decisions, id);
}

/** The sides on which anything runs at all. */
export function runningSides({ sides, runs }: Prediction): Side[] {
  return sides.filter((side) => !runs[side].cycle);
}

/** Of those, the ones whose harm is the reader's own. */
export function harmedSides(prediction: Prediction): Side[] {
  return runningSides(prediction).filter((side) => ownSides(prediction).includes(side));
}

export function isSome<T>(items: T[]): items is Some<T> {
  return items.length > 0;
}

/** A finding is as sure as the least sure thing that it rests on. */
export function weakest(all: readonly Confidence[]): Confidence {
  const basis = WEAKEST_FIRST.find((one) => all.some((confidence) => confidence.basis === one)) ?? 'known';
  return { basis, guesses: basis === 'assumed' ? unique(all.flatMap(({ guesses }) => guesses)) : [] };
}

export function worst(severities: readonly Severity[]): Severity {
  return SEVERITIES.find((severity) => severities.includes(severity)) ?? 'low';
}

export function momentOf({ runs }: Prediction, side: Side, step: StepIndex | null): FindingFacts['moment'] {
  return step === null ? null : { side, step: at(runs[side].steps, step).id };
}

/** Whether the plan changes, or may change, the argument in which one object holds another. */
export function changesArgument(model: Model, { holder, argument }: Pick<Hold, 'holder' | 'argument'>): boolean {
  return [...plannedOf(model, holder).arguments.keys()].some((path) => overlaps(path, argument));
}

export function readsHiddenLocal(model: Model, { holder, argument }: Pick<Hold, 'holder' | 'argument'>): boolean {
  return blockOf(model, holder).readsHiddenLocals?.some((path) => overlaps(path, argument)) ?? false;
}

export function stepPair(
  { steps }: Run,
  first: StepIndex | null,
  second: StepIndex | null,
): FindingFacts['unluckyOrder'] {
  return first === null || second === null ? undefined : [at(steps, first).id, at(steps, second).id];
}
