import { at, groupBy, type InstanceId } from '../../../src/core/api';
import { interestIn, makeFold, type Fold } from './fold';

/** Opening a fold never adds more nodes than this. */
const MOST_SIBLINGS = 36;
const MOST_KEPT_APART = 6;
const MOST_RANGES = 10;

interface Ranking {
  interest(instance: InstanceId): number;
  depth(instance: InstanceId): number;
}

/**
 * Folds siblings that are too many to draw. The few that stand out stay apart; the rest gather by type, and failing
 * that into ranges. Without a ranking they keep their order.
 */
export function thinCrowd(folds: Fold[], key: string, ranking?: Ranking): Fold[] {
  if (folds.length <= MOST_SIBLINGS) return folds;
  if (!ranking) return intoRanges(folds, key);

  const apart = standingOut(folds, ranking);
  // Ranges that follow the dependencies do not depend on each other both ways.
  const rest = folds
    .filter((fold) => !apart.includes(fold))
    .map((fold) => ({ fold, depth: ranking.depth(at(fold.instances, 0)) }))
    .sort((a, b) => a.depth - b.depth)
    .map(({ fold }) => fold);
  const types = [...groupBy(rest, (fold) => fold.type).values()];
  const gathered = types.length === 1 ? thinCrowd(rest, key) : types.map((alike) => byType(alike, key));
  return [...apart, ...(gathered.length + apart.length <= MOST_SIBLINGS ? gathered : intoRanges(gathered, key))];
}

/** Those of more interest than the first that there is no room for: among equals, none stands out. */
function standingOut(folds: Fold[], { interest }: Ranking): Fold[] {
  const ranked = folds.map((fold) => ({ fold, score: interestIn(fold, interest) })).sort((a, b) => b.score - a.score);
  const bar = at(ranked, MOST_KEPT_APART).score;
  return ranked.filter(({ score }) => score > bar).map(({ fold }) => fold);
}

function byType(alike: Fold[], parentKey: string): Fold {
  const first = at(alike, 0);
  if (alike.length === 1) return first;
  const key = `${parentKey}/t${at(first.instances, 0)}`;
  return gather(alike, key, { type: first.type, provider: first.provider, name: '*', title: `${first.type}.*` });
}

function intoRanges(folds: Fold[], parentKey: string): Fold[] {
  const size = Math.max(MOST_RANGES, Math.ceil(folds.length / MOST_RANGES));
  return Array.from({ length: Math.ceil(folds.length / size) }, (_, index) => {
    const range = folds.slice(index * size, (index + 1) * size);
    const [first, last] = [at(range, 0), at(range, range.length - 1)];
    if (range.length === 1) return first;
    const oneType = range.every((fold) => fold.type === first.type);
    const start = first.kind === 'crowd' ? first.type : `${first.type}.${first.name}`;
    return gather(range, `${parentKey}/r${index}`, {
      type: oneType ? first.type : '',
      provider: first.provider,
      name: oneType ? `${first.name} – ${last.name}` : `${start} and more`,
      title: `${first.title} to ${last.title}`,
    });
  });
}

function gather(folds: Fold[], key: string, naming: Pick<Fold, 'type' | 'provider' | 'name' | 'title'>): Fold {
  const instances = folds.flatMap((fold) => fold.instances);
  return makeFold({ key, kind: 'crowd', ...naming, instances, divide: () => thinCrowd(folds, key) });
}
