import type { Document } from '../input/documents';
import { parseAddress } from '../base/address';
import { own } from '../base/collections';
import { STATED_FACTS } from './built-in';
import type { Catalog, TypeFacts } from '../model/type-facts';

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

/** The facts for the types in the plan. The reader's own catalogs add to the built-in one, key by key. */
export async function loadCatalog(documents: readonly Document[]): Promise<Catalog> {
  const types = typesInUse(documents);
  const providers = new Set([...types].map((type) => type.split('_', 1)[0] ?? ''));
  const measured = await Promise.all([...providers].flatMap((provider) => own(MEASURED, provider)?.() ?? []));
  const layers: Catalog[] = [
    ...measured.map((file) => file.default.types),
    STATED_FACTS,
    ...documents.flatMap((document) => (document.kind === 'catalog' ? [document.catalog] : [])),
  ];
  return Object.fromEntries(
    [...types].flatMap((type) => {
      const entries = layers.flatMap((layer) => own(layer, type) ?? []);
      return entries.length ? [[type, entries.reduce(overlay)]] : [];
    }),
  );
}

function overlay(under: TypeFacts, over: TypeFacts): TypeFacts {
  // A list of forcing arguments is complete, so it settles what the one beneath left undecided.
  return { ...under, ...(over.forcesReplacement && { undecided: [] }), ...over };
}

function typesInUse(documents: readonly Document[]): Set<string> {
  const types = new Set<string>();
  const add = (address: string): void => {
    const parsed = parseAddress(address);
    if (parsed) types.add(parsed.mode === 'data' ? `data.${parsed.type}` : parsed.type);
  };
  for (const document of documents) {
    if (document.kind === 'plan') document.plan.resource_changes?.forEach(({ address }) => add(address));
    // Data sources that were read while planning are not among the changes.
    if (document.kind === 'catalog') for (const type in document.catalog) if (type.startsWith('data.')) types.add(type);
  }
  return types;
}
