/** Does a change to this argument replace the resource? */
import { at, own } from '../base/collections';
import { isWithin, overlaps, topOf } from '../base/paths';
import { blockOf, plannedOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { InstanceId } from '../model/stack';
import type { Assumptions } from './assumptions';
import { KNOWN, type Confidence } from './confidence';

export interface Forcing extends Confidence {
  forces: boolean;
}

const YES: Forcing = { forces: true, ...KNOWN };
const NO: Forcing = { forces: false, ...KNOWN };

/** The provider's answer in the plan outranks the catalog: removing a block that holds a forcing argument may be an update. */
export function changeForces(model: Model, assumptions: Assumptions, id: InstanceId, path: string): Forcing {
  const { action, actionReason, arguments: changing } = plannedOf(model, id);
  const planned = changing.get(path);
  if (planned?.forces !== undefined) return planned.forces ? YES : NO;
  const shown = shownForcing(model, id, path);
  if (shown !== undefined) return shown ? YES : NO;
  // A plan too old to have `replace_paths` replaces for the sake of some argument that it changes.
  const isSuspect = action === 'replace' && actionReason === undefined && !!planned;
  return byType(model, assumptions, id, path, overlaps, isSuspect);
}

/** Pulumi's probe makes a whole input unknown, and a provider does not look inside an unknown object. */
export function unknownForces(model: Model, assumptions: Assumptions, id: InstanceId, path: string): Forcing {
  const asked = plannedOf(model, id).arguments.get(path);
  if (asked?.planned === 'unknown' && asked.forces === false) return NO;
  return shownForcing(model, id, path) ? YES : byType(model, assumptions, id, path, isWithin, false);
}

/** What a preview, `replaceOnChanges` or a switch in the sources says of this very resource. */
function shownForcing({ plan, instances }: Model, id: InstanceId, path: string): boolean | undefined {
  if (!plan?.program && !plan?.fromSources) return undefined;
  return at(instances, id).arguments.find((argument) => argument.path === path)?.forces;
}

function byType(
  model: Model,
  assumptions: Assumptions,
  id: InstanceId,
  path: string,
  covers: (path: string, listed: string) => boolean,
  suggested: boolean,
): Forcing {
  const { type } = blockOf(model, id);
  const facts = own(model.catalog, type);
  const isIn = (listed: readonly string[] | undefined): boolean => listed?.some((one) => covers(path, one)) ?? false;
  // A nested block that forces as a whole does not make each argument inside it forcing.
  const isForcing = facts?.forcesReplacement?.some(
    (one) => covers(path, one) && (one === path || !facts.blocks?.includes(one)),
  );
  if (isForcing || isIn(own(model.replacePaths, type))) return YES;
  if ((facts?.forcesReplacement && !isIn(facts.undecided)) || own(model.updatePaths, type)?.includes(path)) return NO;

  const top = topOf(path);
  const { answer, basis, guesses } = assumptions.ask(`forces:${type}.${top}`, id, () => ({
    kind: 'forcing',
    path: top,
    suggested,
    rationale: { rule: facts?.forcesReplacement ? 'case-by-case' : 'not-in-catalog' },
    settledBy: 'catalog',
  }));
  return { forces: answer, basis, guesses };
}
