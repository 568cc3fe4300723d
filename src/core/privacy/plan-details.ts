import { at, once } from '../base/collections';
import { eachLeaf } from '../base/marks';
import { valueRows } from '../diff/rows';
import type { InstanceValues } from '../import/values';
import type { Document, Sources } from '../input/documents';
import { blockOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { Block } from '../model/stack';
import type { Details, SourceExcerpt } from './details';
import { HIDDEN, type Mask, type Masker } from './masker';
import { sideChangesOf } from './side-changes';

/** Details that are worked out from the files on demand, and so can be revealed. */
export function planDetails(documents: Document[], model: Model, values: InstanceValues[], masker: Masker): Details {
  const plan = documents.find((document) => document.kind === 'plan')?.plan;
  const masked = once(() => (plan ? sideChangesOf(plan, masker, false) : []));
  const sources = sourcesAmong(documents);
  return {
    holds: 'clear',
    valuesOf(instance, reveal) {
      const own = values[instance];
      return own ? valueRows(own, masker, reveal) : [];
    },
    sideChanges: (reveal) => (plan && reveal ? sideChangesOf(plan, masker, true) : masked()),
    sourceOf(instance, reveal) {
      const block = blockOf(model, instance);
      const excerpt = sources ? excerptOf(sources, model, block) : null;
      if (!excerpt || reveal) return excerpt;
      const siblings = block.instances.flatMap((id) => values[id] ?? []);
      return maskExcerpt(excerpt, siblings, masker.mask);
    },
  };
}

/** The binary plan's sources are the ones that were planned, so they outrank a folder's. */
function sourcesAmong(documents: Document[]): Sources | undefined {
  return (
    documents.find((document) => document.kind === 'binary-plan') ??
    documents.filter((document) => document.kind === 'sources').find(({ isBefore }) => !isBefore)
  )?.sources;
}

function excerptOf(sources: Sources, model: Model, block: Block): SourceExcerpt | null {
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
function maskExcerpt(excerpt: SourceExcerpt, instances: InstanceValues[], mask: Mask): SourceExcerpt {
  const marked = new Set<string>();
  for (const { beforeSensitive, afterSensitive } of instances) {
    eachLeaf([beforeSensitive ?? null, afterSensitive ?? null], (mark, name) => mark === true && marked.add(name));
  }
  const text = mask(excerpt.text).replace(LITERAL_ARGUMENT, (whole, name: string, equals: string, literal: string) =>
    marked.has(name) && !literal.includes('${') ? `${name}${equals}"${HIDDEN}"` : whole,
  );
  return { ...excerpt, path: mask(excerpt.path), text };
}
