import { at } from '../../base/collections';
import type { Document } from '../../input/documents';
import type { ApplyLogDocument, PulumiLogDocument } from '../../input/logs/log';
import type { FileNote } from '../../model/files';
import type { Model } from '../../model/model';
import type { Clock, Recordings } from '../../model/recordings';
import type { InstanceId } from '../../model/stack';
import { matchPulumiResources } from '../pulumi/names';
import { applyMisfit, pulumiMisfit } from './fit';
import { addressDirectory, recordPreview, recordRun, urnDirectory } from './record';

/** What one file has to give. */
interface Offer {
  note: FileNote;
  recordings: Recordings;
}

const SLOTS = ['opentofu', 'pulumi', 'preview'] as const;
const BEST_CLOCK_LAST: Clock[] = ['order', 'durations', 'seconds', 'exact'];

function applyOffer(model: Model, documents: readonly Document[], log: ApplyLogDocument): Offer {
  const directory = addressDirectory(model, documents);
  const tool = log.tool ?? model.plan?.tool ?? null;
  const tried = log.applies.map((run) => {
    const recorded = recordRun(model, directory, log.name, tool, run);
    return { recorded, misfit: model.plan && applyMisfit(model, directory, recorded, run.announced) };
  });
  const { recorded, misfit } = tried.find((attempt) => !attempt.misfit) ?? at(tried, 0);
  const note: FileNote = { name: log.name, kind: 'apply-log' };
  if (misfit) return { note: { ...note, unused: misfit }, recordings: {} };
  return { note, recordings: { opentofu: tried.length > 1 ? { ...recorded, otherRuns: tried.length - 1 } : recorded } };
}

function pulumiOffer(model: Model, log: PulumiLogDocument, matches: Map<string, InstanceId>): Offer {
  const directory = urnDirectory(model, matches);
  const { name: file, up, preview } = log;
  const recordings: Recordings = {
    ...(up && { pulumi: recordRun(model, directory, file, 'Pulumi', up) }),
    ...(preview && { preview: recordPreview(model, directory, file, preview) }),
  };
  const note: FileNote = {
    name: file,
    kind: up ? 'pulumi-log' : preview?.source === 'preview' ? 'pulumi-preview' : 'pulumi-plan',
  };
  const touched = ((recordings.pulumi ?? recordings.preview)?.operations ?? []).map(({ instance }) => instance);
  const misfit = model.plan && pulumiMisfit(model, log.resources, matches, touched);
  return misfit ? { note: { ...note, unused: misfit }, recordings: {} } : { note, recordings };
}

/** Of two files for one pane, the one that tells more is used, or else the later. */
function worthOf({ recordings }: Offer, slot: (typeof SLOTS)[number]): number {
  if (slot === 'preview') return Number(recordings.preview?.source === 'preview');
  return BEST_CLOCK_LAST.indexOf(recordings[slot]?.clock ?? 'order');
}

/** Adds the logs and previews among the documents. Those of another plan are set aside. */
export function attachRecordings(model: Model, documents: readonly Document[], urns?: Map<string, InstanceId>): Model {
  const offers = documents.flatMap((document) => {
    if (document.kind === 'apply-log') return applyOffer(model, documents, document);
    if (document.kind !== 'pulumi-log') return [];
    return pulumiOffer(model, document, urns ?? matchPulumiResources(model, document.resources));
  });
  if (offers.length === 0) return model;

  const recordings: Recordings = {};
  const used = new Set<Offer>();
  for (const slot of SLOTS) {
    const rivals = offers.filter((offer) => offer.recordings[slot]);
    const best = rivals.toSorted((a, b) => worthOf(a, slot) - worthOf(b, slot)).at(-1);
    if (!best) continue;
    used.add(best);
    Object.assign(recordings, { [slot]: best.recordings[slot] });
  }
  const notes = offers.map((offer): FileNote => {
    const slot = SLOTS.find((kind) => offer.recordings[kind]);
    if (slot === undefined || used.has(offer)) return offer.note;
    const what = slot === 'preview' ? 'preview is compared' : 'log for each engine is played';
    return { ...offer.note, unused: `Only one ${what}, and that is ${recordings[slot]?.file}.` };
  });
  const warnings = offers.flatMap(({ note }) => (note.unused ? `${note.name} was set aside. ${note.unused}` : []));
  return { ...model, recordings, files: [...model.files, ...notes], warnings: [...model.warnings, ...warnings] };
}
