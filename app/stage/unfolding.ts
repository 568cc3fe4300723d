/** The reader's folds, in the order in which they were made. A fold's key is the path to it. */
import type { Scene, SceneBox } from '../graph/scene/scene';

export type Unfolded = Record<string, boolean>;

export function withFold(unfolded: Unfolded, key: string, open: boolean): Unfolded {
  const { [key]: _former, ...others } = unfolded;
  return { ...others, [key]: open };
}

/** The key of the same thing in another instance of a module. */
export function siblingKey(key: string, from: string, to: string): string {
  return key === from || key.startsWith(`${from}/`) ? to + key.slice(from.length) : key;
}

/** Opens `to` in place of `from`, with all that was folded or unfolded inside that. */
export function withSibling(unfolded: Unfolded, from: string, to: string): Unfolded {
  const inside = Object.entries(unfolded).filter(([key]) => key.startsWith(`${from}/`));
  const others = Object.entries(unfolded).filter(([key]) => key !== from && key !== to && !key.startsWith(`${to}/`));
  return Object.fromEntries([...others, [to, true], ...inside.map(([key, open]) => [siblingKey(key, from, to), open])]);
}

export function boxesAround({ boxes }: Scene, part: SceneBox): SceneBox[] {
  const around: SceneBox[] = [];
  for (let box = boxes[part.parent ?? -1]; box; box = boxes[box.parent ?? -1]) around.unshift(box);
  return around;
}

/** From the outermost box to the one that the reader unfolded last. */
export function trailOf(scene: Scene, unfolded: Unfolded): SceneBox[] {
  const last = Object.keys(unfolded)
    .flatMap((key) => scene.boxes.find((box) => box.key === key) ?? [])
    .at(-1);
  return last ? [...boxesAround(scene, last), last] : [];
}
