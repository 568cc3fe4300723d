import type { InstanceId } from '../../../src/core/model/model';
import { at } from '../../../src/core/util/collections';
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
export const INTEREST = { pinned: 6, asked: 5, outcome: 4, root: 3, warned: 2, marked: 1, none: 0 };

/** So few resources are all drawn singly. */
const HANDFUL = 5;
/** A picture of fewer nodes says too little, even if the next step outgrows the pane. */
const TOO_FEW = 4;
/** What must be seen may take this many times the nodes that fit. */
const STRETCH = 2;
/** Beyond this, not even the reader's own unfolding is followed. */
export const MOST_NODES = 300;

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
function openByInterest(top: Fold[], { interest, unfolded }: Folding, capacity: number): Set<Fold> {
  const total = top.reduce((sum, fold) => sum + fold.instances.length, 0);
  const opened = new Set<Fold>();
  const waiting: { fold: Fold; score: number; favoured: boolean }[] = [];
  const offer = (folds: Fold[], inFavoured: boolean): void => {
    // A module instance taken out of its pattern gets the room that the rest of the pattern had.
    const isSingledOut = (fold: Fold): boolean =>
      (unfolded[fold.key] === true || interestIn(fold, interest) === INTEREST.pinned) &&
      folds.some((other) => other !== fold && other.kind === 'module' && fold.name.startsWith(`${callOf(other)}[`));
    const singledOut = folds.filter((fold) => fold.kind === 'module' && isSingledOut(fold));
    for (const fold of folds) {
      const favoured = singledOut.includes(fold);
      const displaced = !favoured && singledOut.some((other) => callOf(other) === callOf(fold));
      if (!fold.children || displaced || (fold.kind === 'block' && total > HANDFUL)) continue;
      waiting.push({ fold, score: interestIn(fold, interest), favoured: favoured || inFavoured });
    }
  };

  let count = top.length;
  offer(top, false);
  while (waiting.length > 0) {
    waiting.sort(
      (a, b) =>
        a.score - b.score ||
        Number(a.favoured) - Number(b.favoured) ||
        a.fold.instances.length - b.fold.instances.length,
    );
    const { fold, score, favoured } = at(waiting.splice(-1), 0);
    const children = fold.children?.() ?? [];
    const after = count + children.length - 1;
    const urgent = fold.kind === 'module' && (score >= INTEREST.root || count < TOO_FEW);
    if (after > count && after > (urgent ? capacity * STRETCH : capacity) && score < INTEREST.pinned && count > 1)
      continue;
    opened.add(fold);
    count = after;
    offer(children, favoured);
  }
  return opened;
}

function callOf(fold: Fold): string {
  return fold.kind === 'module' ? fold.name.replace(/\[.*/s, '') : '';
}
