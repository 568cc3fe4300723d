import type { Document } from '../../input/documents';
import type { ApplyLogDocument, LogDocument, PulumiLogDocument } from '../../input/logs/log';
import type { FileNote } from '../../model/files';
import type { Model } from '../../model/model';
import type { RecordedPreview, RecordedRun, Recordings } from '../../model/recordings';
import { SIDES, type Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import { matchPulumiResources } from '../pulumi/names';
import { BEST_CLOCK_LAST, isRetry, joinAttempts } from './attempts';
import { applyMisfit, isOfStack, pulumiMisfit } from './fit';
import { addressDirectory, recordPreview, recordRun, urnDirectory } from './record';

/** One apply or `up`. One that does not fit the plan may still be a retry, made from a later plan. */
interface Attempt {
  run: RecordedRun;
  misfit: string | null;
}

/** What one file has to give. */
interface Offer {
  note: FileNote;
  side: Side;
  attempts: Attempt[];
  preview?: RecordedPreview;
  misfit: string | null;
}

const MOST_ATTEMPTS = 50;
const CONCISE =
  'It holds no steps, as when `-concise` is used. Give the log of `apply -json`, or of an apply without that flag.';

function applyOffer(model: Model, documents: readonly Document[], log: ApplyLogDocument): Offer {
  const directory = addressDirectory(model, documents);
  const tool = log.tool ?? model.plan?.tool ?? null;
  const attempts = log.applies.slice(0, MOST_ATTEMPTS).map((logged): Attempt => {
    const run = recordRun(model, directory, log.name, tool, logged);
    return {
      run,
      misfit: logged.isConcise ? CONCISE : model.plan && applyMisfit(model, directory, run, logged.announced),
    };
  });
  const misfit = attempts.every((one) => one.misfit) ? (attempts[0]?.misfit ?? null) : null;
  return { note: { name: log.name, kind: 'apply-log' }, side: 'opentofu', attempts, misfit };
}

function pulumiOffer(model: Model, log: PulumiLogDocument, matches: Map<string, InstanceId>): Offer {
  const directory = urnDirectory(model, matches);
  const runs = log.ups.slice(0, MOST_ATTEMPTS).map((up) => recordRun(model, directory, log.name, 'Pulumi', up));
  const preview = log.preview ? recordPreview(model, directory, log.name, log.preview) : undefined;
  const kind = runs.length > 0 ? 'pulumi-log' : preview?.source === 'preview' ? 'pulumi-preview' : 'pulumi-plan';
  const touched = ((runs[0] ?? preview)?.operations ?? []).map(({ instance }) => instance);
  const misfit = model.plan && pulumiMisfit(model, log.resources, matches, touched);
  const attempts = runs.map((run) => ({ run, misfit }));
  return { note: { name: log.name, kind }, side: 'pulumi', attempts, preview, misfit };
}

/** The attempts to play: the longest series, else the one with the better clock, else the one given last. */
function seriesAmong(offers: Offer[]): RecordedRun[] {
  const given = offers.flatMap(({ attempts }) => attempts);
  const isDated = given.every(({ run }) => run.startedAt !== null);
  const ordered = isDated ? given.toSorted((a, b) => (a.run.startedAt ?? 0) - (b.run.startedAt ?? 0)) : given;
  const seriesFrom = (first: Attempt): RecordedRun[] => {
    const series = [first.run];
    for (const { run } of ordered.slice(ordered.indexOf(first) + 1))
      if (isOfStack(run) && isRetry(series, run)) series.push(run);
    return series;
  };
  const clockOf = (series: RecordedRun[]): number =>
    Math.min(...series.map(({ clock }) => BEST_CLOCK_LAST.indexOf(clock)));
  const rivals = offers.flatMap(({ attempts }) => attempts.find(({ misfit }) => !misfit) ?? []).map(seriesFrom);
  return rivals.toSorted((a, b) => a.length - b.length || clockOf(a) - clockOf(b)).at(-1) ?? [];
}

function isLog(document: Document): document is LogDocument {
  return document.kind === 'apply-log' || document.kind === 'pulumi-log';
}

/** Adds the logs and previews among the documents. Those of another plan are set aside. */
export function attachRecordings(model: Model, documents: readonly Document[], urns?: Map<string, InstanceId>): Model {
  const logs = documents.filter(isLog);
  if (logs.length === 0) return model;
  const offers = logs.map((log) =>
    log.kind === 'apply-log'
      ? applyOffer(model, documents, log)
      : pulumiOffer(model, log, urns ?? matchPulumiResources(model, log.resources)),
  );

  const recordings: Recordings = {};
  const used = new Set<Offer>();
  for (const side of SIDES) {
    const own = offers.filter((offer) => offer.side === side);
    const series = seriesAmong(own);
    if (series.length === 0) continue;
    const sources = own.filter(({ attempts }) => attempts.some(({ run }) => series.includes(run)));
    const otherRuns = sources.flatMap(({ attempts }) => attempts).length - series.length;
    recordings[side] = { ...joinAttempts(series), ...(otherRuns > 0 && { otherRuns }) };
    for (const offer of sources) used.add(offer);
  }
  const previews = offers.filter(({ preview, misfit }) => preview && !misfit);
  const previewed = previews.findLast(({ preview }) => preview?.source === 'preview') ?? previews.at(-1);
  if (previewed) {
    recordings.preview = previewed.preview;
    used.add(previewed);
  }

  const notes = offers.map((offer): FileNote => {
    const { note, side, attempts, misfit } = offer;
    const rival =
      attempts.length > 0
        ? `It is no retry of ${recordings[side]?.file}, and only one apply is played for each engine.`
        : `Only one preview is compared, and that is ${recordings.preview?.file}.`;
    return used.has(offer) ? note : { ...note, unused: misfit ?? rival };
  });
  const warnings = notes.flatMap(({ name, unused }, place) =>
    unused ? `${name} was set aside. ${unused}` : (logs[place]?.warnings ?? []).map((text) => `${name} ${text}`),
  );
  return { ...model, recordings, files: [...model.files, ...notes], warnings: [...model.warnings, ...warnings] };
}
