import { own, remember } from '../base/collections';
import type { Traits } from '../model/type-facts';
import { isCalledAfter, looksLikeDataStore, plainType } from './naming';
import aws from './traits/aws.json';
import azure from './traits/azure.json';
import google from './traits/google.json';
import kubernetes from './traits/kubernetes.json';
import others from './traits/others.json';

/** A key that starts with `^` is a pattern, to which a type's own entries add. */
const ENTRIES = [aws, azure, google, kubernetes, others]
  .flat()
  .flatMap(({ types }) => Object.entries<Traits>(types as object as Record<string, Traits>));
const FAMILIES = ENTRIES.flatMap(([key, traits]) => (key.startsWith('^') ? { pattern: new RegExp(key), traits } : []));
const merged = new Map<string, Traits>();

/** The traits of a type (`aws_vpc` or `data.aws_ami`). Empty when no table covers it. */
export function traitsOf(type: string): Traits {
  return remember(merged, type, () => {
    const key = type.startsWith('data.') ? type : plainType(type);
    const inherited = FAMILIES.flatMap(({ pattern, traits }) => (pattern.test(key) ? traits : []));
    return [...inherited, ...ENTRIES.filter(([name]) => name === key).map(([, traits]) => traits)].reduce(merge, {});
  });
}

function merge(general: Traits, particular: Traits): Traits {
  return { ...general, ...particular, livesIn: { ...general.livesIn, ...particular.livesIn } };
}

/** What is lost with an object of this type, and whether a table says so or only the type's name. */
export function dataHeldBy(type: string): { what: string; listed: boolean } | null {
  const traits = traitsOf(type);
  if (traits.data) return { what: traits.data, listed: true };
  const guessed = !traits.local && !traits.unique && looksLikeDataStore(type);
  return guessed ? { what: 'whatever it stores', listed: false } : null;
}

/** The types that an argument must name an existing object of, where a table lists them. */
export function typesNeededBy(type: string, path: string): string[] {
  const { livesIn, needs } = traitsOf(type);
  const parent = own(livesIn, path);
  return parent === undefined ? (own(needs, path) ?? []) : [parent];
}

/** Whether deleting the parent takes the child with it: `listed` in a table, or `likely` from how they are named. */
export function livesIn(childType: string, path: string, parentType: string): 'listed' | 'likely' | null {
  const traits = traitsOf(childType);
  const parent = plainType(parentType);
  if (traits.livesIn?.[path] === parent) return 'listed';
  if (traits.local || typesNeededBy(childType, path).length > 0) return null;
  if (path === 'parent') return 'likely';
  const extendsParent = childType.startsWith(`${parent}_`) && isCalledAfter(childType, path, parentType);
  // A small provider's types have one word each, and a child names its parent in an argument of that word.
  return extendsParent || parent === `${childType.split('_')[0]}_${path.replace(/_name$/, '')}` ? 'likely' : null;
}
