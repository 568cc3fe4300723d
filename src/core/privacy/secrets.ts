import type { Document } from '../input/documents';
import { withoutKeys } from '../base/address';
import type { Model } from '../model/model';

import { holdersIn, outputsIn, type Holder } from './holders';
import { childOf, eachLeaf, eachMarked, pulumiSecretsIn, textsOf } from './marks';
import { createSourcesOf, type SourcesOf } from './upstream';
import { variableSecrets } from './variables';

/** Where one text is marked. */
interface Marking {
  /** A sensitive variable holds it, or a sensitive output that reads no resource. */
  declared: boolean;
  /** Addresses of the resources that mark it. */
  resources: Set<string>;
  byOutput: boolean;
}

/** Every text that some file marks, before the exception for copies is applied. */
export type Markings = Map<string, Marking>;

function pulumiSecretsOf(document: Document): string[] {
  if (document.kind === 'pulumi-log') return document.secrets ?? [];
  if (document.kind !== 'pulumi-state') return [];
  return document.resources.flatMap(({ inputs, outputs }) => [inputs, outputs].flatMap(pulumiSecretsIn));
}

export function collectMarkings(documents: Document[]): Markings {
  const markings: Markings = new Map();
  function markingOf(text: string): Marking {
    const marking = markings.get(text) ?? { declared: false, resources: new Set(), byOutput: false };
    markings.set(text, marking);
    return marking;
  }
  for (const text of variableSecrets(documents)) markingOf(text).declared = true;
  for (const document of documents) {
    for (const { address, values, marks } of holdersIn(document)) {
      eachMarked(values, marks, (part) => textsOf(part).forEach((text) => markingOf(text).resources.add(address)));
    }
    pulumiSecretsOf(document).forEach(markingOf);
    for (const { values, marks, readsResources } of outputsIn(document)) {
      eachMarked(values, marks, (part) => {
        for (const text of textsOf(part)) markingOf(text)[readsResources ? 'byOutput' : 'declared'] = true;
      });
    }
  }
  return markings;
}

/** A resource that holds a marked text and marks it nowhere. */
interface OpenHolder {
  address: string;
  /** It holds the text as its own name or id. */
  isNamedSo: boolean;
}

function isNamed(holder: Holder, text: string): boolean {
  return ['id', 'arn', 'name'].some((attribute) => childOf(holder.values, attribute) === text);
}

/** By text, then by block: one instance stands for its block. */
function openHoldersOf(documents: Document[], markings: Markings): Map<string, Map<string, OpenHolder>> {
  const found = new Map<string, Map<string, OpenHolder>>();
  for (const document of documents) {
    for (const holder of holdersIn(document)) {
      eachLeaf(holder.values, (text) => {
        const marking = markings.get(text);
        if (!marking || marking.declared || marking.resources.has(holder.address)) return;
        const byBlock = found.get(text) ?? new Map<string, OpenHolder>();
        const address = withoutKeys(holder.address);
        const isNamedSo = byBlock.get(address)?.isNamedSo || isNamed(holder, text);
        found.set(text, byBlock.set(address, { address, isNamedSo }));
      });
    }
  }
  return found;
}

/**
 * The one exception: a marked value that merely copies another resource's unmarked attribute.
 * Direction decides. A secret that leaks into an unmarked attribute downstream is still a secret,
 * so every resource that marks the text must have got it from one that does not.
 */
function isMereCopy(marking: Marking, holders: OpenHolder[], sourcesOf: SourcesOf): boolean {
  const markers = new Set([...marking.resources].map(withoutKeys));
  const origins = holders.filter(({ address }) => !intersect(sourcesOf(address), markers));
  if (origins.some((origin) => origin.isNamedSo)) return true;
  if (markers.size === 0) return marking.byOutput && origins.length > 0;
  const originAddresses = new Set(origins.map(({ address }) => address));
  return [...markers].every((marker) => intersect(sourcesOf(marker), originAddresses));
}

/** In the time of the smaller, so that many markers and many holders do not multiply. */
function intersect(one: Set<string>, other: Set<string>): boolean {
  return one.size > other.size ? intersect(other, one) : [...one].some((item) => other.has(item));
}

/** The texts to hide wherever they occur. Without a model nothing is known to be a copy. */
export function secretsAmong(markings: Markings, documents: Document[], model: Model | null): Set<string> {
  const secrets = new Set(markings.keys());
  if (!model || [...markings.values()].every((marking) => marking.declared)) return secrets;
  const sourcesOf = createSourcesOf(model);
  for (const [text, holders] of openHoldersOf(documents, markings)) {
    const marking = markings.get(text);
    if (marking && isMereCopy(marking, [...holders.values()], sourcesOf)) secrets.delete(text);
  }
  return secrets;
}
