/** Says how an apply ends. */
import { type Consequences, type Harm } from '../analysis/consequences';
import type { FindingResult } from '../analysis/findings';
import { absenceOf } from '../analysis/lifetime';
import type { Results } from '../analysis/results';
import { at } from '../base/collections';
import { plural, roughly } from '../base/words';
import { hasOwnDuration } from '../engines/durations';
import { stepsOf, tookEffect, type Run } from '../engines/run';
import { titleOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { Side } from '../model/settings';
import type { InstanceId } from '../model/stack';
import { subjectsInWords } from './nouns';
import { doing, loggedLength } from './replay/phrases';
import { byCount, byEngine } from './wording';

/** For a pane's header: "2 lose data", "fails, 7 left destroyed", "no loss found". */
export interface Ending {
  text: string;
  isHarmful: boolean;
}

const DOUBTS = {
  'cut-off': 'the log stops short',
  error: 'fails',
  race: 'may go wrong',
  rejects: 'rejects this configuration',
};

export function endingOf({ doubt, blocked, dataLost, failures, missing }: Consequences): Ending {
  const parts = [
    ...(blocked ? ['cannot start'] : []),
    ...(dataLost.length ? [plural(dataLost.length, 'loses data', 'lose data')] : []),
    ...(failures.length ? ['fails'] : []),
    ...(missing.destroyed.length ? [`${missing.destroyed.length} left destroyed`] : []),
    ...(missing.vanished.length ? [`${missing.vanished.length} silently missing`] : []),
  ];
  if (doubt && (doubt !== 'race' || parts.length === 0)) parts.push(DOUBTS[doubt]);
  return { text: parts.join(', ') || 'no loss found', isHarmful: parts.length > 0 };
}

export function instancesOf(harms: readonly Harm[]): InstanceId[] {
  return harms.map(({ instance }) => instance);
}

/** "while creating aws_vpc.main". */
export function failedStepInWords(model: Model, { run, failures: [first] }: Consequences): string {
  return first ? `while ${doing(model, at(run.steps, first.step))}` : 'with an error outside any step';
}

/** The longest that one of these is down, if its type or a log tells how long its create takes. */
export function downtimeOf(model: Model, run: Run, ids: readonly InstanceId[]): string | null {
  const lengths = ids.flatMap((id) => {
    const [absence, create] = [absenceOf(run, id), stepsOf(run, id).apply];
    return absence?.to != null && create && hasOwnDuration(model, create) ? absence.to - absence.from : [];
  });
  if (lengths.length === 0) return null;
  const longest = lengths.reduce((most, length) => Math.max(most, length));
  return run.recorded ? loggedLength(run, longest) : roughly(longest);
}

export function effectsInWords(results: Results, finding: FindingResult): string[] {
  return byEngine(results, (side) => effectOn(results, side, finding));
}

function effectOn(
  { model, runs, consequences }: Results,
  side: Side,
  { id, effects = [] }: FindingResult,
): string | null {
  const own = effects.filter((effect) => effect.side === side);
  const effect = own.find(({ chance }) => !chance) ?? own[0];
  if (!effect) return null;
  const { from, run, failures, missing } = consequences()[side];
  const step = at(runs[side].steps, effect.step);
  const failure = failures.find(({ hazard }) => hazard?.id === id);
  const gone = missing.vanished.filter(({ hazard }) => hazard?.id === id);
  if (failure) {
    const left = missing.destroyed.length ? `, and leaves ${subjectsInWords(model, missing.destroyed)} destroyed` : '';
    return `the apply ${from === 'log' ? 'failed' : 'fails'} while ${doing(model, at(run.steps, failure.step))}${left}.`;
  }
  if (gone.length)
    return `the apply ends without ${subjectsInWords(model, instancesOf(gone))}, and reports no error for ${byCount(gone, 'it', 'them')}.`;
  if (effect.kind === 'blocks') return 'the plan is refused.';
  if (from === 'log' && tookEffect(run.steps.find((one) => one.id === step.id)))
    return `${doing(model, step)} succeeded in this log, but may not next time.`;
  const harm =
    effect.kind === 'fails' ? `fail while ${doing(model, step)}` : `end without ${titleOf(model, effect.instance)}`;
  if (!effect.chance) return `the apply stops earlier. If it got this far, it would ${harm}.`;
  return `the apply may ${harm}${effect.chance === 'race' ? '. It is a race' : ''}.`;
}
