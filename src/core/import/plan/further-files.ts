/** Decides which of the files beside the plan can be used, and keeps a note of each. */
import { plural } from '../../base/words';
import type { Configuration } from '../../input/configuration';
import type { Document, Sources } from '../../input/documents';
import { FILE_TITLES, type FileKind, type FileNote } from '../../model/files';
import type { EngineGraph } from '../../model/plan';
import type { Draft } from '../draft';
import { StackExport } from '../pulumi/stack-export';
import { sourcesMismatch, stateMismatch } from './belonging';
import { matchEngineGraph } from './engine-graph';
import { dateState, indexObjects, takeAppliedValues, takeOldReads, takeStoredFlags } from './states';

export interface FurtherFiles {
  notes: FileNote[];
  sources?: Configuration;
  engineGraph?: EngineGraph;
  stackExport?: StackExport;
  applied?: { partial: boolean };
}

export function takeFurtherFiles(draft: Draft, documents: readonly Document[], planned: Configuration): FurtherFiles {
  const taken: FurtherFiles = { notes: [] };
  const note = (name: string, kind: FileKind, mismatch?: string | null): boolean => {
    const unused = mismatch ? `It belongs to a different plan: ${mismatch}.` : undefined;
    taken.notes.push(unused ? { name, kind, unused } : { name, kind });
    if (unused) draft.warnings.push(`${name} (${FILE_TITLES[kind]}) was set aside. ${unused}`);
    return !unused;
  };
  draft.warnings.push(...documents.flatMap((one) => (one.kind === 'plan' ? (one.warnings ?? []) : [])));
  const mismatchOf = ({ configuration, warnings }: Sources): string | null =>
    sourcesMismatch(draft, planned, configuration, !warnings.length);
  const takeSources = ({ configuration, warnings }: Sources): void => {
    taken.sources = configuration;
    draft.warnings.push(...warnings);
  };

  for (const document of documents) {
    const { name } = document;
    switch (document.kind) {
      case 'plan':
      case 'catalog':
        note(name, document.kind);
        break;
      case 'sources':
        // The binary plan's own copy cannot have been edited since, so it outranks a folder.
        if (note(name, 'sources', mismatchOf(document.sources)) && !taken.sources) takeSources(document.sources);
        break;
      case 'binary-plan': {
        const state = indexObjects(document.state);
        if (!note(name, 'binary-plan', stateMismatch(draft, state) ?? mismatchOf(document.sources))) break;
        takeSources(document.sources);
        takeStoredFlags(draft, state);
        takeOldReads(draft, indexObjects(document.previousState));
        break;
      }
      case 'graph': {
        const graph = matchEngineGraph(draft, document);
        if (graph === null)
          taken.notes.push({ name, kind: 'graph', unused: 'It does not show each run of an action.' });
        else if (typeof graph === 'string') note(name, 'graph', graph);
        else if (note(name, 'graph')) taken.engineGraph = graph;
        break;
      }
      case 'state': {
        const objects = indexObjects(document.objects);
        const age = dateState(draft, objects);
        if (age === 'foreign') {
          note(name, 'state', 'it holds other objects');
          break;
        }
        note(name, `state-${age}`);
        takeStoredFlags(draft, objects);
        if (age === 'before') takeOldReads(draft, objects);
        else takeAppliedValues(draft, objects, (taken.applied = { partial: age === 'partial' }).partial);
        if (age === 'partial') draft.warnings.push(partialWarning(draft, name));
        break;
      }
      case 'pulumi-state': {
        const stack = new StackExport(draft, document.resources);
        if (note(name, 'pulumi-state', exportMismatch(draft, stack, name))) taken.stackExport = stack;
        break;
      }
    }
  }
  return taken;
}

function partialWarning(draft: Draft, name: string): string {
  const pending = draft.instances.filter(({ observed }) => observed === 'not-applied').length;
  return `${name} is from a partial apply: it shows no result for ${plural(pending, 'planned change')}, and is evidence only for the steps that completed.`;
}

function exportMismatch(draft: Draft, { matched, unmatched }: StackExport, name: string): string | null {
  const expected = draft.instances.filter(
    ({ existed, block, deposed, importing }) =>
      existed && deposed === undefined && !importing && draft.block(block).kind === 'resource',
  ).length;
  const overlap = `${matched.size} of its ${plural(matched.size + unmatched.length, 'resource')} are among the plan's ${expected}`;
  if (unmatched.length > matched.size || matched.size < expected / 2) return `only ${overlap}`;
  if (unmatched.length || matched.size < expected) {
    draft.warnings.push(
      `${name} fits this plan only in part: ${overlap}. For the rest, the old dependencies are derived from the plan.`,
    );
  }
  return null;
}
