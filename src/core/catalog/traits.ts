import { own } from '../base/collections';
import { AWS_TRAITS } from './traits/aws';
import { AZURE_TRAITS } from './traits/azure';
import { isCalledAfter, looksLikeDataStore, plainType } from './traits/defaults';
import { GOOGLE_TRAITS } from './traits/google';
import { KUBERNETES_TRAITS } from './traits/kubernetes';
import { OTHER_TRAITS } from './traits/others';
import type { Traits } from './traits/table';

export type { Traits };

/** By the first word of a type. */
const TABLES = new Map([
  ['aws', AWS_TRAITS],
  ['google', GOOGLE_TRAITS],
  ['azurerm', AZURE_TRAITS],
  ['azuread', AZURE_TRAITS],
  ['kubernetes', KUBERNETES_TRAITS],
  ['helm', KUBERNETES_TRAITS],
]);
const merged = new Map<string, Traits>();

/** The traits of a type (`aws_vpc` or `data.aws_ami`). Empty when no table covers it. */
export function traitsOf(type: string): Traits {
  let traits = merged.get(type);
  if (!traits) merged.set(type, (traits = entriesFor(type).reduce(merge, {})));
  return traits;
}

function entriesFor(type: string): Traits[] {
  const key = type.startsWith('data.') ? type : plainType(type);
  const { families = [], types } = TABLES.get(plainType(type).split('_')[0] ?? '') ?? OTHER_TRAITS;
  return [...families.filter(([pattern]) => pattern.test(key)).map(([, traits]) => traits), own(types, key) ?? {}];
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
