import { groupBy, own, perObject, remember } from '../base/collections';
import type { Catalog, Traits } from '../model/type-facts';
import { isCalledAfter, looksLikeDataStore, plainType } from './naming';
import aws from './traits/aws.json';
import azure from './traits/azure.json';
import google from './traits/google.json';
import kubernetes from './traits/kubernetes.json';
import others from './traits/others.json';

/** Groups of entries, each with its source. A key that starts with `^` is a pattern. */
export const TRAIT_GROUPS = [aws, azure, google, kubernetes, others].flat() as object as {
  source: string;
  types: Record<string, Traits>;
}[];

const ENTRIES = TRAIT_GROUPS.flatMap(({ types }) => Object.entries(types));
const BY_TYPE = groupBy(ENTRIES, ([key]) => key);
const FAMILIES = ENTRIES.flatMap(([key, traits]) => (key.startsWith('^') ? { pattern: new RegExp(key), traits } : []));
const merged = perObject<Catalog, Map<string, Traits>>(() => new Map());

/** The traits of a type (`aws_vpc` or `data.aws_ami`): its family's, its own, and then the reader's. */
export function traitsOf(catalog: Catalog, type: string): Traits {
  return remember(merged(catalog), type, () => {
    const key = type.startsWith('data.') ? type : plainType(type);
    return [
      ...FAMILIES.flatMap(({ pattern, traits }) => (pattern.test(key) ? traits : [])),
      ...(BY_TYPE.get(key) ?? []).map(([, traits]) => traits),
      own(catalog, type) ?? {},
    ].reduce(merge, {});
  });
}

function merge(general: Traits, particular: Traits): Traits {
  return {
    ...general,
    ...particular,
    livesIn: { ...general.livesIn, ...particular.livesIn },
    guards: [...(general.guards ?? []), ...(particular.guards ?? [])],
  };
}

export interface HeldData {
  what: string;
  /** A table says so, and not only the type's name. */
  listed: boolean;
}

export function dataHeldBy(catalog: Catalog, type: string): HeldData | null {
  const { data, local, unique } = traitsOf(catalog, type);
  if (data !== undefined) return data ? { what: data, listed: true } : null;
  return !local && !unique && looksLikeDataStore(type) ? { what: 'whatever it stores', listed: false } : null;
}

/** The types that an argument must name an existing object of, where a table lists them. */
export function typesNeededBy(traits: Traits, path: string): string[] {
  const parent = own(traits.livesIn, path);
  return parent === undefined ? (own(traits.needs, path) ?? []) : [parent];
}

/** Whether deleting the parent takes the child with it: `listed` in a table, or `likely` from how they are named. */
export function livesIn(
  catalog: Catalog,
  childType: string,
  path: string,
  parentType: string,
): 'listed' | 'likely' | null {
  const traits = traitsOf(catalog, childType);
  const parent = plainType(parentType);
  if (traits.livesIn?.[path] === parent) return 'listed';
  if (traits.local || typesNeededBy(traits, path).length > 0) return null;
  if (path === 'parent') return 'likely';
  const extendsParent = childType.startsWith(`${parent}_`) && isCalledAfter(childType, path, parentType);
  // A small provider's types have one word each, and a child names its parent in an argument of that word.
  return extendsParent || parent === `${childType.split('_')[0]}_${path.replace(/_name$/, '')}` ? 'likely' : null;
}
