import type { PreviewComparison } from '../../analysis/replay/promises';
import type { ReplayResult } from '../../analysis/replay/replay';
import { at, groupBy } from '../../base/collections';
import { listInWords, plural } from '../../base/words';
import type { Run } from '../../engines/run';
import type { Model } from '../../model/model';
import type { RecordedRun } from '../../model/recordings';
import { doing, loggedLength, treated } from './phrases';

function aftermathInWords({ neverStarted, leftovers }: ReplayResult): string {
  const states = [...groupBy(leftovers, ({ state }) => state)].map(
    ([state, { length }], place) =>
      `${place === 0 ? plural(length, 'object') : length} ${state === 'doubled' ? 'deposed' : state}`,
  );
  const parts = [...(neverStarted.length > 0 ? [`${plural(neverStarted.length, 'step')} not started`] : []), ...states];
  return parts.length > 0 ? `, leaving ${listInWords(parts)}` : '';
}

export function summaryOfReplay(model: Model, replay: ReplayResult): string {
  const { log, preview, run } = replay;
  if (log) return summaryOfLog(model, replay, log);
  if (preview) return summaryOfComparison(preview, false);
  if (model.recordings.preview) return summaryOfLonePreview(model.recordings.preview.source, run);
  return `The stack export holds ${plural(model.instances.length, 'resource')}, and no change.`;
}

function summaryOfLog(model: Model, replay: ReplayResult, log: RecordedRun): string {
  const { run } = replay;
  const span = (word: string, seconds: number): string =>
    log.clock === 'order' || log.operations.length === 0 ? '' : ` ${word} ${loggedLength(run, seconds)}`;
  const steps = plural(run.steps.filter(({ op, start }) => op !== 'join' && start !== null).length, 'step');
  const attempts = (log.retries?.length ?? 0) + 1;
  if (log.status === 'succeeded' && attempts === 1)
    return `${run.label} ran ${steps}${span('in', run.duration)} and succeeded.`;
  if (log.status === 'cut-off') {
    const running = run.steps.filter(({ unfinished }) => unfinished).length;
    const ending = running > 0 ? `, with ${running} unfinished` : '';
    return `The log of ${run.label} stops short after ${steps}${span('and', run.duration)}${ending}${aftermathInWords(replay)}.`;
  }
  const failed = replay.failures.flatMap(({ step }) => (step === null ? [] : at(run.steps, step)));
  const others = failed.length > 1 && attempts === 1 ? ` and in ${plural(failed.length - 1, 'other step')}` : '';
  const where = failed[0] ? `${span('after', failed[0].end ?? 0)} while ${doing(model, failed[0])}${others}` : '';
  if (attempts === 1) return `${run.label} failed${where || ` after ${steps}`}${aftermathInWords(replay)}.`;
  const later = log.startedAt === null ? '' : `, ${loggedLength(run, run.duration)} after the first began`;
  const last = `Attempt ${attempts} ${log.status === 'succeeded' ? 'succeeded' : 'failed'}${later}`;
  return `${run.label} ${where ? `failed${where}` : 'stopped short'}. ${last}${aftermathInWords(replay)}.`;
}

export function summaryOfComparison({ source, promised, differences }: PreviewComparison, recorded: boolean): string {
  const verb = recorded ? 'did' : 'would do';
  const head = `The ${source} promises to change ${plural(promised, 'resource')}`;
  return differences.length === 0
    ? `${head}, which is what \`up\` ${verb}.`
    : `${head}; \`up\` ${verb} otherwise with ${plural(differences.length, 'resource')}.`;
}

function summaryOfLonePreview(source: string, run: Run): string {
  const changing = run.decisions.filter(({ action }) => action !== 'none');
  const counts = [...groupBy(changing, treated)].map(([words, { length }]) => `${length} ${words}`);
  return `Pulumi's ${source} shows ${counts.length > 0 ? `${plural(changing.length, 'resource')} changing: ${listInWords(counts)}` : 'no change'}.`;
}
