import { at } from '../base/collections';
import type { InstanceValues } from '../import/values';
import type { Document, Sources } from '../input/documents';
import type { Model } from '../model/model';
import type { Block } from '../model/stack';
import type { SourceExcerpt } from './details';
import { eachLeaf } from '../base/marks';
import { HIDDEN, type Mask } from './masker';

/** The binary plan's sources are the ones that were planned, so they outrank a folder's. */
export function sourcesAmong(documents: Document[]): Sources | undefined {
  return (
    documents.find((document) => document.kind === 'binary-plan') ??
    documents.filter((document) => document.kind === 'sources').find(({ isBefore }) => !isBefore)
  )?.sources;
}

export function excerptOf(sources: Sources, model: Model, block: Block): SourceExcerpt | null {
  const modulePath = block.module === null ? '' : at(model.blocks, block.module).address;
  const name = modulePath ? block.address.slice(modulePath.length + 1) : block.address;
  const written = sources.configuration.get(modulePath)?.resources.find((resource) => resource.name === name)
    ?.syntax?.written;
  const file = sources.texts.find(({ path }) => path === written?.path);
  if (!written || !file) return null;
  const line = file.text.slice(0, written.offset).split('\n').length;
  return { path: file.path, line, text: written.text.replaceAll('\r\n', '\n') };
}

const LITERAL_ARGUMENT = /([\w-]+)("?[ \t]*[=:][ \t]*)("(?:[^"\\\n]|\\.)*"|-?\d[\d.]*|true\b|false\b)/g;

/**
 * Besides known secrets, hides a literal given to an argument that the block's instances mark:
 * it may be too short to look for, or newer than the plan.
 */
export function maskExcerpt(excerpt: SourceExcerpt, instances: InstanceValues[], mask: Mask): SourceExcerpt {
  const marked = new Set<string>();
  for (const { beforeSensitive, afterSensitive } of instances) {
    eachLeaf([beforeSensitive ?? null, afterSensitive ?? null], (mark, name) => mark === true && marked.add(name));
  }
  const text = mask(excerpt.text).replace(LITERAL_ARGUMENT, (whole, name: string, equals: string, literal: string) =>
    marked.has(name) && !literal.includes('${') ? `${name}${equals}"${HIDDEN}"` : whole,
  );
  return { ...excerpt, path: mask(excerpt.path), text };
}
