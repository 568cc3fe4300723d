import { parseAddress, withoutKeys } from '../base/address';
import { own, unique } from '../base/collections';
import type { Catalog, TypeFacts } from '../model/type-facts';
import { STATED_FACTS } from './built-in';

/** By the prefix of the type names. Each file loads only for a plan that uses it. */
const MEASURED: Record<string, () => Promise<{ default: { types: Catalog } }>> = {
  aws: () => import('./data/aws.json'),
  azurerm: () => import('./data/azurerm.json'),
  google: () => import('./data/google.json'),
  kubernetes: () => import('./data/kubernetes.json'),
  local: () => import('./data/local.json'),
  null: () => import('./data/null.json'),
  random: () => import('./data/random.json'),
  time: () => import('./data/time.json'),
  tls: () => import('./data/tls.json'),
};

export const MEASURED_PROVIDERS = Object.keys(MEASURED);

/** The facts for the types at these addresses. The reader's own catalogs add to the built-in one, key by key. */
export async function loadCatalog(addresses: readonly string[], given: readonly Catalog[]): Promise<Catalog> {
  const types = typesInUse(addresses, given);
  const providers = new Set([...types].map((type) => type.split('_', 1)[0] ?? ''));
  const measured = await Promise.all([...providers].flatMap((provider) => own(MEASURED, provider)?.() ?? []));
  const layers: Catalog[] = [...measured.map((file) => file.default.types), STATED_FACTS, ...given];
  return Object.fromEntries(
    [...types].flatMap((type) => {
      const entries = layers.flatMap((layer) => own(layer, type) ?? []);
      return entries.length ? [[type, entries.reduce(layered)]] : [];
    }),
  );
}

/** The names of a provider's measured types. */
export async function measuredTypes(provider: string): Promise<string[]> {
  return Object.keys((await own(MEASURED, provider)?.())?.default.types ?? {});
}

function layered(under: TypeFacts, over: TypeFacts): TypeFacts {
  // A list of forcing arguments is complete, so it settles what the one beneath left undecided.
  return { ...under, ...(over.forcesReplacement && { undecided: [] }), ...over };
}

function typesInUse(addresses: readonly string[], given: readonly Catalog[]): Set<string> {
  const parsed = unique(addresses.map(withoutKeys)).flatMap((address) => parseAddress(address) ?? []);
  return new Set([
    ...parsed.map(({ mode, type }) => (mode === 'data' ? `data.${type}` : type)),
    // Data sources that were read while planning are not among the changes.
    ...given.flatMap(Object.keys).filter((type) => type.startsWith('data.')),
  ]);
}
