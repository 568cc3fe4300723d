import { at, remember, unique } from '../../util/collections';
import type { BlockId, Model } from '../model';
import { topOf } from '../paths';
import { HANDLE_ATTRIBUTES, type Directory } from './directory';
import type { Hold } from './facts';
import { resolve, slotOf, type Match } from './resolve';
import { forEachString, type Subject } from './subjects';

/** Which existing objects name which, read from their values before the apply. */
export function findHolds(model: Model, past: Directory): Hold[] {
  const dependencySets = new Map<number, Set<BlockId>>();
  const holds: Hold[] = [];

  for (const holder of past.subjects) {
    const { naming, instance } = holder;
    if (!naming.managed || naming.traits.local) continue;
    const list = instance.storedDependencies;
    const dependencies =
      list === null ? null : remember(dependencySets, list, () => new Set(at(model.dependencyLists, list)));
    const isRecorded = ({ target }: Match): boolean => dependencies?.has(target.instance.block) === true;

    const visit = (text: string, argument: string): void => {
      const slot = slotOf(naming, argument);
      if (slot.ignored) return;
      const matches = resolve(past, holder, slot, text);
      if (matches.length === 0) return;
      const recorded = matches.filter(isRecorded);
      // Without the configuration a value may be computed, as a network lists the subnets that depend on it.
      for (const { target, need } of recorded.length > 0 || !naming.defined ? recorded : matches) {
        if (!target.naming.managed || (target.instance.deposed !== undefined && instance.deposed === undefined))
          continue;
        const hold: Hold = { holder: holder.id, argument, target: target.id, need };
        if (recorded.length === 0) hold.bare = true;
        holds.push(hold);
      }
    };
    for (const argument of formerArguments(holder)) forEachString(holder.before?.[argument], argument, visit);
  }
  return holds;
}

/** An argument that this change removes is no longer written, but it shows as changed. */
function formerArguments({ naming, instance }: Subject): string[] {
  if (!naming.defined) return naming.arguments.filter((name) => !HANDLE_ATTRIBUTES.includes(name));
  if (instance.arguments.every(({ path }) => naming.arguments.includes(path))) return naming.arguments;
  return unique([...naming.arguments, ...instance.arguments.map(({ path }) => topOf(path))]);
}
