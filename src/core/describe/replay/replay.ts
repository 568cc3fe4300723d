import type { ContradictionResult } from '../../analysis/replay/contradictions';
import type { Race } from '../../analysis/replay/races';
import { replayObstacle, type ReplayResult } from '../../analysis/replay/replay';
import { at } from '../../base/collections';
import { capitalise } from '../../base/words';
import type { Run } from '../../engines/run';
import { titleOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Settings, Side } from '../../model/settings';
import { doing, treated } from './phrases';
import { summaryOfReplay } from './summary';

export interface Replay extends ReplayResult {
  summary: string;
  /** False for a log that fails or is cut off. */
  succeeded: boolean;
  contradictions: (ContradictionResult & { text: string })[];
}

export function describeReplay(model: Model, replay: ReplayResult): Replay {
  const contradictions = replay.contradictions.map((one) => ({ ...one, text: contradictionInWords(model, one) }));
  return {
    ...replay,
    summary: summaryOfReplay(model, replay),
    succeeded: (replay.status ?? 'succeeded') === 'succeeded',
    contradictions,
  };
}

const STATES = { pending: 'never started', failed: 'failed', running: 'had not ended' };

function contradictionInWords(model: Model, one: ContradictionResult): string {
  const verb = one.guessed ? 'guessed' : 'predicted';
  switch (one.kind) {
    case 'action':
      return `${titleOf(model, one.instance)} was ${treated(one.actual)}; Planwalk ${verb} it would be ${treated(one.expected)}.`;
    case 'order':
      return `Planwalk ${verb} that ${doing(model, one.waiter)} waits for ${doing(model, one.awaited)}, which ${STATES[one.state]}. It did not wait.`;
    case 'cycle':
      return 'Planwalk predicted a cycle, yet the apply ran.';
    case 'unplanned':
      return `The log has "${one.name}", and the plan has no such resource.`;
  }
}

export function raceInWords(model: Model, run: Run, { result, step, needed, inTime }: Race): string {
  const [first, second] = [doing(model, needed), doing(model, at(run.steps, step))];
  if (inTime) return `${capitalise(first)} ended before ${second} began, though nothing made it.`;
  const endings = {
    won: ', and succeeded all the same',
    lost: ', and failed',
    harmless: '. The prediction draws them the other way round, and says that it is chance',
  };
  return `${capitalise(second)} began before ${first} had ended${endings[result]}.`;
}

const OBSTACLES = {
  experiment: 'an experiment alters the plan',
  failure: 'a simulated mishap is being played',
  proposal: 'a proposed engine is chosen',
};

export function whyNotReplayed(settings: Settings, side: Side): string | null {
  const obstacle = replayObstacle(settings, side);
  return obstacle && OBSTACLES[obstacle];
}
