/** Pairs each of several plans with its own files. */
import { groupBy, unique } from '../base/collections';
import type { Document } from './documents';
import { InputError } from './errors';
import { baseName, unitOf } from './folders';

export interface StackFiles {
  /** The part of its plan's path that tells it from the others. */
  name: string;
  planName: string;
  documents: Document[];
}

/** A stack whose plan is there, but cannot be used. */
export interface UnreadStack {
  name: string;
  error: InputError;
}

export interface Stacks {
  read: StackFiles[];
  unread: UnreadStack[];
}

function wordsOf(path: string): string[] {
  return `${unitOf(path)}/${baseName(path).replace(/\.(json|gz)\b/g, '')}`.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

function stackNames(paths: string[]): string[] {
  const units = paths.map(unitOf);
  const steps = (unique(units).length === paths.length ? units : paths).map((path) => path.split('/'));
  const [first = []] = steps;
  const shared = first.findIndex((step, place) => steps.some((own) => own[place] !== step || own.length === place + 1));
  return steps.map((own) => own.slice(Math.max(0, shared)).join('/') || '.');
}

/** The plans that a file may go with: those beside it, or else those whose own words are in its path. */
function ownerFinder(plans: string[]): (path: string) => string[] {
  const byUnit = groupBy(plans, unitOf);
  const words = new Map(plans.map((plan) => [plan, unique(wordsOf(plan))]));
  const holders = groupBy([...words.values()].flat(), (word) => word);
  const own = new Map(
    [...words].map(([plan, all]) => [plan, all.filter((word) => holders.get(word)?.length !== plans.length)]),
  );
  return (path) => {
    const beside = byUnit.get(unitOf(path));
    if (beside?.length === 1) return beside;
    const present = new Set(wordsOf(path));
    const sizeOf = (plan: string): number => own.get(plan)?.length ?? 0;
    const named = (beside ?? plans).filter((plan) => own.get(plan)?.every((word) => present.has(word)));
    const most = named.reduce((size, plan) => Math.max(size, sizeOf(plan)), 1);
    const best = named.filter((plan) => sizeOf(plan) === most);
    return best.length > 0 ? best : (beside ?? []);
  };
}

/**
 * Null unless the files are of several stacks. `unusable` are the files of folders that no reader took.
 * A file that its path does not place goes to every stack, which sets it aside if its content does not fit.
 */
export function splitStacks(documents: Document[], unusable: InputError[] = []): Stacks | null {
  const plans = unique(documents.flatMap(({ kind, name }) => (kind === 'plan' ? name : [])));
  if (plans.length === 0) return null;
  const ownersOf = ownerFinder(plans);
  const owners = new Map(documents.map((one) => [one, one.kind === 'plan' ? [one.name] : ownersOf(one.name)]));
  const placed = new Set(documents.flatMap((one) => (owners.get(one)?.length ? baseName(one.name) : [])));

  // A stack must not pass a gate because its plan was skipped.
  const byUnit = groupBy(plans, unitOf);
  const broken = unusable.filter(({ file, isForeign }) => {
    const beside = byUnit.get(unitOf(file))?.length ?? 0;
    return beside === 0
      ? plans.some((plan) => baseName(plan) === baseName(file))
      : beside > 1 && !isForeign && file.endsWith('.json');
  });
  const brokenUnits = new Set(broken.map(({ file }) => unitOf(file)));
  const unpaired = documents.filter(
    (one) => one.kind === 'binary-plan' && !owners.get(one)?.length && placed.has(baseName(one.name)),
  );
  const unshown = unpaired.flatMap(({ name }) =>
    brokenUnits.has(unitOf(name))
      ? []
      : new InputError(
          name,
          'is a binary plan with no plan JSON beside it',
          'Run `tofu show -json` on it where it was made.',
        ),
  );
  const errors = [...broken, ...unshown];
  if (plans.length + errors.length < 2) return null;

  const lost = new Set(errors.map(({ file }) => unitOf(file)));
  const unplaced = documents.filter((one) => !owners.get(one)?.length && !lost.has(unitOf(one.name)));
  const byPlan = groupBy(
    documents.flatMap((document) => (owners.get(document) ?? []).map((plan) => ({ plan, document }))),
    ({ plan }) => plan,
  );
  const names = stackNames([...plans, ...errors.map(({ file }) => file)]);
  return {
    read: plans.map((planName, place) => {
      const own = (byPlan.get(planName) ?? []).map(({ document }) => document);
      const kinds = new Set(own.map(({ kind }) => (kind === 'binary-plan' ? 'sources' : kind)));
      const lent = unplaced.filter(({ kind }) => kind !== 'sources' || !kinds.has(kind));
      return { name: names[place] ?? planName, planName, documents: [...own, ...lent] };
    }),
    unread: errors.map((error, place) => ({ name: names[plans.length + place] ?? error.file, error })),
  };
}
