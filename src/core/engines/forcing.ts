/** Does a change to this argument replace the resource? */
import { blockOf } from '../model/lookup';
import type { Argument, InstanceId, Model } from '../model/model';
import { isWithin, overlaps, topOf } from '../base/paths';
import { at, own, perObject } from '../base/collections';
import { ADVICE, type Assumptions } from './assumptions';
import { KNOWN } from './confidence';
import type { Confidence } from './run';

export interface Forcing {
  forces: boolean;
  confidence: Confidence;
}

const YES: Forcing = { forces: true, confidence: KNOWN };
const NO: Forcing = { forces: false, confidence: KNOWN };

/** Keyed `<type> <path>`: arguments that the plan changes somewhere without a replacement. */
const seenHarmless = perObject((model: Model) => {
  const harmless = new Set<string>();
  model.instances.forEach((instance, id) => {
    for (const { path, forces } of instance.arguments)
      if (forces === false) harmless.add(`${blockOf(model, id).type} ${path}`);
  });
  return harmless;
});

/** The provider's answer in the plan outranks the catalog: removing a block that holds a forcing argument may be an update. */
export function changeForces(model: Model, assumptions: Assumptions, id: InstanceId, argument: Argument): Forcing {
  if (argument.forces !== undefined) return argument.forces ? YES : NO;
  const { action, actionReason } = at(model.instances, id);
  // A plan too old to have `replace_paths` replaces for the sake of some argument that it changes.
  const isSuspect = action === 'replace' && actionReason === undefined && argument.planned !== 'same';
  return byType(model, assumptions, id, argument.path, overlaps, isSuspect);
}

/** Pulumi's probe makes a whole input unknown, and a provider does not look inside an unknown object. */
export function unknownForces(model: Model, assumptions: Assumptions, id: InstanceId, path: string): Forcing {
  const asked = at(model.instances, id).arguments.find(
    (argument) => argument.path === path && argument.planned === 'unknown',
  );
  if (asked?.forces === false) return NO;
  return byType(model, assumptions, id, path, isWithin, false);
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
  const forcing = facts?.forcesReplacement?.filter((one) => one === path || !facts.blocks?.includes(one));
  if (isIn(forcing) || isIn(own(model.replacePaths, type))) return YES;
  if ((facts?.forcesReplacement && !isIn(facts.undecided)) || seenHarmless(model).has(`${type} ${path}`)) return NO;

  const top = topOf(path);
  const { answer, confidence } = assumptions.ask(`forces:${type}.${top}`, id, () => ({
    kind: 'forcing',
    topic: top,
    suggested,
    why: `${facts?.forcesReplacement ? 'The provider decides case by case' : `The catalog does not describe ${type}`}, and the plan does not say.`,
    settledBy: ADVICE.catalog,
  }));
  return { forces: answer, confidence };
}
