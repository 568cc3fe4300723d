import type { InstanceId } from '../../../src/core/api';
import { interestIn, type Fold } from './fold';
import type { Folding } from './folds';

/** What is drawn: closed folds as nodes, inside the open ones as boxes. */
export interface Outline {
  nodes: Placed[];
  boxes: Placed[];
}

export interface Placed {
  fold: Fold;
  /** An index into `Outline.boxes`. */
  parent: number | null;
}

/** The scores of `Folding.interest`. */
export const INTEREST = { pinned: 7, asked: 6, cycle: 5, outcome: 4, root: 3, warned: 2, marked: 1, none: 0 };

/** So few resources are all drawn singly. */
const HANDFUL = 5;
/** A picture of fewer nodes says too little, even if the next step outgrows the pane. */
const TOO_FEW = 4;
/** What must be seen may take this many times the nodes that fit. */
const STRETCH = 2;
/** Beyond this, not even the reader's own unfolding is followed. */
const MOST_NODES = 300;

/** Opens folds, the most interesting first, while about `capacity` nodes are drawn, and then follows the reader's choices. */
export function outlineOf(top: Fold[], folding: Folding, capacity: number): Outline {
  const opened = openByInterest(top, folding, capacity);
  const outline: Outline = { nodes: [], boxes: [] };
  let count = top.length;

  const place = (fold: Fold, parent: number | null): void => {
    const choice = holds(fold, folding.pinned) ? true : folding.unfolded[fold.key];
    const children = fold.children && (choice ?? (opened.has(fold) || isWrapper(fold))) ? fold.children() : null;
    if (!children || count + children.length - 1 > MOST_NODES) {
      outline.nodes.push({ fold, parent });
      return;
    }
    count += children.length - 1;
    const boxed = fold.kind === 'module' || folding.unfolded[fold.key];
    const box = boxed ? outline.boxes.push({ fold, parent }) - 1 : parent;
    for (const child of children) place(child, box);
  };
  for (const fold of top) place(fold, null);
  return outline;
}

function holds(fold: Fold, instance: InstanceId | null): boolean {
  return instance !== null && fold.instances.includes(instance);
}

/** Opening it adds no node. */
function isWrapper(fold: Fold): boolean {
  return fold.kind === 'module' && fold.instances.length === 1;
}

/** It ignores what the reader has folded, so that folding one thing does not open or close another. */
function openByInterest(top: Fold[], { interest }: Folding, capacity: number): Set<Fold> {
  const isHandful = top.reduce((sum, fold) => sum + fold.instances.length, 0) <= HANDFUL;
  const opened = new Set<Fold>();
  const waiting: { fold: Fold; score: number }[] = [];
  const offer = (folds: Fold[]): void => {
    for (const fold of folds) {
      if (fold.children && !fold.leftBehind && (fold.kind !== 'block' || isHandful)) {
        waiting.push({ fold, score: interestIn(fold, interest) });
      }
    }
    waiting.sort((a, b) => a.score - b.score || a.fold.instances.length - b.fold.instances.length);
  };

  let count = top.length;
  const roomFor = (fold: Fold, score: number): number => {
    if (score === INTEREST.pinned || count === 1) return Infinity;
    const urgent = fold.kind === 'module' && (score >= INTEREST.root || count < TOO_FEW);
    return Math.max(count, urgent ? capacity * STRETCH : capacity);
  };

  offer(top);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const children = next.fold.children?.() ?? [];
    if (count + children.length - 1 > roomFor(next.fold, next.score)) continue;
    opened.add(next.fold);
    count += children.length - 1;
    offer(children);
  }
  return opened;
}
