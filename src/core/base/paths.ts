/** Argument paths: names joined with dots, without indexes. */

/** Whether `path` is `outer` or lies inside it. */
export function isWithin(path: string, outer: string): boolean {
  return path.startsWith(outer) && (path.length === outer.length || path[outer.length] === '.');
}

export function overlaps(one: string, other: string): boolean {
  return one.length < other.length ? isWithin(other, one) : isWithin(one, other);
}

/** `a.b.c` is within `a` and `a.b`. */
export function outerPaths(path: string): string[] {
  const outer: string[] = [];
  for (let dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) outer.push(path.slice(0, dot));
  return outer;
}

export function topOf(path: string): string {
  const dot = path.indexOf('.');
  return dot < 0 ? path : path.slice(0, dot);
}
