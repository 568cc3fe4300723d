/** Graph walks. None recurses, so depth is no limit. */

/** Of nodes that are numbered from 0. */
export type Neighbours = (node: number) => readonly number[];

export interface Components {
  /** Every node, after all that it points to outside its own component, and otherwise in their own order where it can be. */
  order: number[];
  /** Two nodes share a number exactly when each reaches the other. */
  componentOf: Int32Array;
  hasCycle: boolean;
}

/** Tarjan's strongly connected components. */
export function findComponents(size: number, neighbours: Neighbours): Components {
  const componentOf = new Int32Array(size).fill(-1);
  const entered = new Int32Array(size);
  const low = new Int32Array(size);
  const order: number[] = [];
  const open: number[] = [];
  const frames: { node: number; targets: readonly number[]; next: number }[] = [];
  let clock = 0;
  let hasCycle = false;

  const enter = (node: number): void => {
    entered[node] = low[node] = ++clock;
    open.push(node);
    frames.push({ node, targets: neighbours(node), next: 0 });
  };

  for (let start = 0; start < size; start++) {
    if (!entered[start]) enter(start);
    for (let frame = frames.at(-1); frame; frame = frames.at(-1)) {
      const { node } = frame;
      const target = frame.targets[frame.next++];
      if (target === undefined) {
        frames.pop();
        const parent = frames.at(-1)?.node;
        if (parent !== undefined) low[parent] = Math.min(low[parent]!, low[node]!);
        while (low[node] === entered[node] && componentOf[node]! < 0) {
          const member = open.pop()!;
          componentOf[member] = node;
          order.push(member);
        }
      } else if (!entered[target]) {
        enter(target);
      } else if (componentOf[target]! < 0) {
        hasCycle = true;
        low[node] = Math.min(low[node]!, entered[target]!);
      }
    }
  }
  return { order, componentOf, hasCycle };
}

/** For each node, the length of the longest path from it, cycles aside. */
export function depthsIn(size: number, neighbours: Neighbours): Int32Array {
  const depths = new Int32Array(size);
  for (const node of findComponents(size, neighbours).order)
    depths[node] = neighbours(node).reduce((depth, next) => Math.max(depth, depths[next]! + 1), 0);
  return depths;
}

/** The starts and all that they reach, the nearest first. `neighbours` is shown what has been found so far. */
export function reach<Node>(
  starts: Iterable<Node>,
  neighbours: (node: Node, found: ReadonlySet<Node>) => readonly Node[],
): Set<Node> {
  const found = new Set(starts);
  for (const node of found) for (const next of neighbours(node, found)) found.add(next);
  return found;
}

/** The nodes on a shortest path of one edge or more, `from` included and `to` left out. */
export function shortestPath(from: number, to: number, neighbours: Neighbours): number[] | null {
  const cameFrom = new Map<number, number>([[from, -1]]);
  for (const node of cameFrom.keys()) {
    for (const target of neighbours(node)) {
      if (target === to) {
        const path: number[] = [];
        for (let step = node; step >= 0; step = cameFrom.get(step)!) path.push(step);
        return path.toReversed();
      }
      if (!cameFrom.has(target)) cameFrom.set(target, node);
    }
  }
  return null;
}
