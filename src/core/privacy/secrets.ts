import { withoutKeys } from '../base/address';
import { at, remember } from '../base/collections';
import { reach } from '../base/graph';
import { childOf, eachLeaf, eachMarked, pulumiSecretsIn, textsOf } from '../base/marks';
import type { Document } from '../input/documents';
import type { Model } from '../model/model';
import type { BlockId, Stack } from '../model/stack';
import { forEachHolder, outputsIn, type Holder } from './holders';
import { sensitiveVariables } from './variables';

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
  const markingOf = (text: string): Marking =>
    remember(markings, text, () => ({ declared: false, resources: new Set(), byOutput: false }));
  for (const text of sensitiveVariables(documents).flatMap(textsOf)) markingOf(text).declared = true;
  for (const document of documents) {
    forEachHolder(document, ({ address, values, marks }) => {
      eachMarked(values, marks, (part) => textsOf(part).forEach((text) => markingOf(text).resources.add(address)));
    });
    pulumiSecretsOf(document).forEach(markingOf);
    for (const { values, marks, readsResources } of outputsIn(document)) {
      eachMarked(values, marks, (part) => {
        for (const text of textsOf(part)) markingOf(text)[readsResources ? 'byOutput' : 'declared'] = true;
      });
    }
  }
  return markings;
}

/** The blocks that hold a marked text and mark it nowhere, each with whether it is their own name or id. */
type OpenHolders = Map<string, boolean>;

function isNamed(holder: Holder, text: string): boolean {
  return ['id', 'arn', 'name'].some((attribute) => childOf(holder.values, attribute) === text);
}

/** By text. One instance stands for its block. */
function openHoldersOf(documents: Document[], markings: Markings): Map<string, OpenHolders> {
  const found = new Map<string, OpenHolders>();
  for (const document of documents) {
    forEachHolder(document, (holder) => {
      eachLeaf(holder.values, (leaf) => {
        const text = String(leaf);
        const marking = markings.get(text);
        if (!marking || marking.declared || marking.resources.has(holder.address)) return;
        const blocks = remember(found, text, (): OpenHolders => new Map());
        const address = withoutKeys(holder.address);
        blocks.set(address, blocks.get(address) || isNamed(holder, text));
      });
    });
  }
  return found;
}

/**
 * The one exception: a marked value that merely copies another resource's unmarked attribute.
 * Direction decides. A secret that leaks into an unmarked attribute downstream is still a secret,
 * so every resource that marks the text must have got it from one that does not.
 */
function isMereCopy(marking: Marking, holders: OpenHolders, sourcesOf: SourcesOf): boolean {
  const markers = new Set([...marking.resources].map(withoutKeys));
  const origins = new Set([...holders.keys()].filter((address) => !intersect(sourcesOf(address), markers)));
  if ([...origins].some((address) => holders.get(address))) return true;
  if (markers.size === 0) return marking.byOutput && origins.size > 0;
  return [...markers].every((marker) => intersect(sourcesOf(marker), origins));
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
    if (marking && isMereCopy(marking, holders, sourcesOf)) secrets.delete(text);
  }
  return secrets;
}

/** The addresses of the blocks whose values can flow to the one at this address, directly or not. */
type SourcesOf = (reader: string) => Set<string>;

function blocksReadBy({ blocks, instances, dependencyLists }: Stack, start: BlockId): Set<BlockId> {
  const reached = reach([start], (id) =>
    at(blocks, id).links.flatMap(({ role, to }) => (role === 'depends_on' ? [] : to)),
  );
  // Where the plan hides an expression, the dependencies stored in the state are the only evidence.
  if ([...reached].some((id) => at(blocks, id).definedBy === 'none')) {
    for (const list of new Set(at(blocks, start).instances.map((id) => at(instances, id).storedDependencies)))
      for (const id of dependencyLists[list ?? -1] ?? []) reached.add(id);
  }
  reached.delete(start);
  return reached;
}

function createSourcesOf(stack: Stack): SourcesOf {
  const idByAddress = new Map(stack.blocks.map((block, id) => [block.address, id]));
  const known = new Map<string, Set<string>>();
  return (reader) =>
    remember(known, reader, () => {
      const start = idByAddress.get(reader);
      return new Set(
        Array.from(start === undefined ? [] : blocksReadBy(stack, start), (id) => at(stack.blocks, id).address),
      );
    });
}
