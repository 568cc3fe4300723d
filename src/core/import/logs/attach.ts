import type { Document } from '../../input/documents';
import type { ApplyLogDocument, Clock, PulumiLogDocument } from '../../input/logs/log';
import type { FileNote, InstanceId, Model } from '../../model/model';
import { at } from '../../base/collections';
import { applyMisfit, pulumiMisfit } from './fit';
import { outlineModel } from './outline';
import { addressDirectory, matchUrns, recordPreview, recordRun, urnDirectory, type Mask } from './record';
import type { Recordings } from '../../model/recordings';

/** What one file has to give. */
interface Offer {
  note: FileNote;
  recordings: Recordings;
}

const SLOTS = ['opentofu', 'pulumi', 'preview'] as const;
const BEST_CLOCK_LAST: Clock[] = ['order', 'durations', 'seconds', 'exact'];

function applyOffer(model: Model, documents: Document[], log: ApplyLogDocument, mask: Mask): Offer {
  const directory = addressDirectory(model, documents);
  const tool = log.tool ?? model.plan?.tool ?? null;
  const tried = log.applies.map((run) => {
    const recorded = recordRun(model, directory, { file: log.name, tool, run }, mask);
    return { recorded, misfit: model.plan && applyMisfit(model, directory, recorded, run.announced) };
  });
  const { recorded, misfit } = tried.find((attempt) => !attempt.misfit) ?? at(tried, 0);
  const note = { name: log.name, role: 'apply log' };
  if (misfit) return { note: { ...note, unused: misfit }, recordings: {} };
  return { note, recordings: { opentofu: tried.length > 1 ? { ...recorded, otherRuns: tried.length - 1 } : recorded } };
}

function pulumiOffer(model: Model, log: PulumiLogDocument, matches: Map<string, InstanceId>, mask: Mask): Offer {
  const directory = urnDirectory(model, matches);
  const { name: file, up, preview } = log;
  const recordings: Recordings = {
    ...(up && { pulumi: recordRun(model, directory, { file, tool: 'Pulumi', run: up }, mask) }),
    ...(preview && { preview: recordPreview(model, directory, { file, preview }, mask) }),
  };
  const note = { name: file, role: up ? 'Pulumi log' : `Pulumi ${preview?.source}` };
  const touched = ((recordings.pulumi ?? recordings.preview)?.operations ?? []).map(({ instance }) => instance);
  const misfit = model.plan && pulumiMisfit(model, log.resources, matches, touched);
  return misfit ? { note: { ...note, unused: misfit }, recordings: {} } : { note, recordings };
}

/** Of two files for one pane, the one that tells more is used, or else the later. */
function worthOf({ recordings }: Offer, slot: (typeof SLOTS)[number]): number {
  if (slot === 'preview') return Number(recordings.preview?.source === 'preview');
  return BEST_CLOCK_LAST.indexOf(recordings[slot]?.clock ?? 'order');
}

function attach(model: Model, documents: Document[], mask: Mask, urns?: Map<string, InstanceId>): Model {
  const offers = documents.flatMap((document) => {
    if (document.kind === 'apply-log') return applyOffer(model, documents, document, mask);
    if (document.kind !== 'pulumi-log') return [];
    return pulumiOffer(model, document, urns ?? matchUrns(model, document.resources), mask);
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

/** Adds the logs and previews among the documents to a plan's model. Those of another plan are set aside. */
export function attachRecordings(model: Model, documents: Document[], mask: Mask): Model {
  return attach(model, documents, mask);
}

/** Opens logs and Pulumi files that came with no plan. */
export function modelWithoutPlan(documents: Document[], mask: Mask): Model {
  const { model, byUrn } = outlineModel(documents);
  for (const { kind, name } of documents) {
    if (kind === 'pulumi-state') model.files.push({ name, role: 'Pulumi stack export' });
    else if (kind !== 'apply-log' && kind !== 'pulumi-log') {
      model.files.push({ name, role: kind.replace('-', ' '), unused: 'It is only of use beside a plan JSON.' });
    }
  }
  return attach(model, documents, mask, byUrn);
}
