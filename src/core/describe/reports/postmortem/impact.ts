/** What one engine's apply cost, and what it left broken. */
import { absenceOf, overlapOf } from '../../../analysis/lifetime';
import { outlivesDelete } from '../../../analysis/traits';
import { at, groupBy } from '../../../base/collections';
import { plural } from '../../../base/words';
import { stepsOf, tookEffect } from '../../../engines/run';
import type { Model } from '../../../model/model';
import type { Side } from '../../../model/settings';
import type { InstanceId } from '../../../model/stack';
import type { Analysis } from '../../analysis';
import { downtimeOf, instancesOf } from '../../consequences';
import { absentInWords, doing } from '../../replay/phrases';
import { byCount, describeInstances } from '../../wording';
import type { Item } from '../sections/section';
import { timeOfDay } from './clock';

/** One item for each block: "3 instances of x.y", then what `say` gives. */
export function perBlock(model: Model, ids: InstanceId[], say: (alike: InstanceId[]) => string | Item): Item[] {
  return Array.from(groupBy(ids, (id) => at(model.instances, id).block).values(), (alike) => {
    const said = say(alike);
    const item = typeof said === 'string' ? { text: said } : said;
    return { ...item, text: `${describeInstances(model, alike)} ${item.text}` };
  });
}

export function impactOn({ model, consequences, replays }: Analysis, side: Side): Item[] {
  const { run, from, dataLost, missing } = consequences[side];
  const log = from === 'log' ? replays[side]?.log : null;
  const was = (ids: InstanceId[]): string => (log ? byCount(ids, 'was', 'were') : 'would be');
  const removeOf = (id: InstanceId): number => stepsOf(run, id).remove?.start ?? 0;
  const clock = (word: string, seconds: number): string => {
    const time = timeOfDay(log, seconds)?.replace(/\.\d+$/, '');
    return time ? ` ${word} ${time} UTC` : '';
  };
  const firstRemoved = (ids: InstanceId[]): number =>
    ids.reduce((first, id) => Math.min(first, removeOf(id)), Infinity);
  const destroyed = (ids: InstanceId[]): string => `${was(ids)} destroyed${clock('at', firstRemoved(ids))}`;

  const lost = new Map(dataLost.map((harm) => [harm.instance, harm]));
  const all = [...run.decisions.keys()];
  const deleted = all.filter((id) => {
    const { action, remove } = at(run.decisions, id);
    return action === 'delete' && tookEffect(run.steps[remove ?? -1]) && !outlivesDelete(model, id) && !lost.has(id);
  });
  const back = all.filter((id) => absenceOf(run, id)?.to != null);
  const least = log?.retries && log.startedAt === null ? ', or longer' : '';
  return [
    ...perBlock(model, [...lost.keys()], (ids) => ({
      text: `${log ? 'lost' : 'would lose'} ${byCount(ids, 'its', 'their')} data.`,
      tags: lost.get(at(ids, 0))?.basis === 'assumed' ? ['assumed'] : [],
    })),
    ...perBlock(
      model,
      missing.destroyed,
      (ids) => `${destroyed(ids)}, and ${log ? `${was(ids)} not back by the end of the log` : 'not created again'}.`,
    ),
    ...perBlock(model, instancesOf(missing.vanished), (ids) => ({
      text: `${was(ids)} taken away by another step, with no error.`,
      tags: [missing.vanished.find(({ instance }) => instance === ids[0])?.basis ?? 'known'],
    })),
    ...perBlock(model, back, (ids) => {
      const length = downtimeOf(model, run, ids);
      const end = ids.reduce((last, id) => Math.max(last, absenceOf(run, id)?.to ?? 0), 0);
      const [since, until] = [firstRemoved(ids), end].map((seconds) => timeOfDay(log, seconds)?.replace(/\.\d+$/, ''));
      const span = !since ? '' : since === until ? `, at ${since} UTC` : `, from ${since} to ${until} UTC`;
      return `${was(ids)} ${absentInWords(run, ids)} for ${length ? `${ids.length > 1 && !length.startsWith('less') ? 'up to ' : ''}${length}${least}` : 'a while'}${span}.`;
    }),
    ...perBlock(model, deleted, (ids) => `${destroyed(ids)}, as planned.`),
  ];
}

export function leftBrokenOn({ model, consequences, replays }: Analysis, side: Side): Item[] {
  const { run, from, failures, doubt, missing, tainted } = consequences[side];
  const isOpen = (id: InstanceId): boolean => stepsOf(run, id).apply?.unfinished === true;
  const uncreated = [...missing.destroyed, ...missing.neverCreated];
  const isStopped = failures.length > 0 || doubt === 'cut-off' || doubt === 'error';
  const doubled = isStopped ? [...run.decisions.keys()].filter((id) => overlapOf(run, id)?.to === null) : [];
  const is = (ids: InstanceId[]): string => (from === 'log' ? byCount(ids, 'is', 'are') : 'would be');
  const held = groupBy(from === 'log' ? (replays[side]?.neverStarted ?? []) : [], ({ blocker }) => blocker);
  return [
    ...perBlock(
      model,
      missing.destroyed.filter((id) => !isOpen(id)),
      (ids) => `${is(ids)} missing: destroyed, and not created again.`,
    ),
    ...perBlock(model, instancesOf(missing.vanished), (ids) => `${is(ids)} missing, though still in the state.`),
    ...perBlock(
      model,
      uncreated.filter(isOpen),
      (ids) => `may be missing: the log does not show ${byCount(ids, 'its create', 'their creates')} end.`,
    ),
    ...perBlock(model, tainted, (ids) => `${is(ids)} tainted.`),
    ...perBlock(
      model,
      doubled,
      (ids) => `${is(ids)} there twice: the old object is ${side === 'pulumi' ? 'marked for deletion' : 'deposed'}.`,
    ),
    ...Array.from(held, ([blocker, waiting]) => {
      const ids = [...new Set(waiting.flatMap(({ step }) => at(run.steps, step).instance ?? []))];
      const why = blocker === null ? '' : `, because they wait for ${doing(model, at(run.steps, blocker))}`;
      const what = `${plural(waiting.length, 'step')} ${doubt === 'cut-off' ? 'had not' : 'never'} started`;
      return {
        text: `${what}${waiting.length > 1 ? why : why.replace('they wait', 'it waits')}.`,
        details: perBlock(model, ids, () => '').map(({ text }) => text),
      };
    }),
  ];
}
