import type { Op, Side } from '../../src/core/api';
import type { SceneNode, Spans, Track } from './scene/scene';

/** How far some spans have got at an instant. */
export interface Tally {
  total: number;
  running: number;
  ended: number;
  /** From 0 to 1. */
  progress: number;
}

export interface NodeState {
  removes: Tally;
  applies: Tally;
  presence: 'absent' | 'both exist' | null;
  /** Its data or the object itself is lost. */
  isLost: boolean;
  status: string;
  /** `plan` until something happens; an op while it runs. */
  phase: 'plan' | Op | 'waiting' | 'done' | 'stranded' | 'failed';
}

const DOING: Record<Op, string> = {
  create: 'creating',
  update: 'updating',
  delete: 'destroying',
  read: 'reading',
  forget: 'leaving state',
  invoke: 'running',
};

const WORDS: Record<Track['action'], [planned: string, done: string]> = {
  none: ['unchanged', 'unchanged'],
  create: ['create', 'created'],
  update: ['update', 'updated'],
  replace: ['replace', 'replaced'],
  delete: ['destroy', 'destroyed'],
  read: ['to read', 'read'],
  forget: ['leave state', 'out of state'],
  invoke: ['run', 'ran'],
  move: ['move', 'moved'],
  import: ['import', 'imported'],
  mixed: ['change', 'changed'],
};

export function removeOp({ action }: Track): Op {
  return action === 'forget' ? 'forget' : 'delete';
}

export function applyOp({ action, creates }: Track): Op {
  return action === 'read' || action === 'invoke' ? action : creates ? 'create' : 'update';
}

function tallyAt(spans: Spans, time: number): Tally {
  const tally = { total: spans.length / 2, running: 0, ended: 0, progress: 0 };
  for (let index = 0; time > 0 && index < spans.length; index += 2) {
    const start = spans[index]!;
    const end = spans[index + 1]!;
    if (end <= time) {
      tally.ended++;
      tally.progress += 1 / tally.total;
    } else if (start <= time) {
      tally.running++;
      tally.progress += (time - start) / (end - start) / tally.total;
    }
  }
  return tally;
}

export function stateAt(node: SceneNode, side: Side, time: number): NodeState {
  const track = node.tracks[side];
  const [removes, applies] = [tallyAt(track.removes, time), tallyAt(track.applies, time)];
  const absent = tallyAt(track.absences, time).running;
  const presence = absent ? 'absent' : tallyAt(track.overlaps, time).running ? 'both exist' : null;
  const loss: [string, string] | null = track.losesData
    ? ['loses data', 'data lost']
    : track.vanishes
      ? ['goes missing', 'missing']
      : null;
  const state = (phase: NodeState['phase'], status: string): NodeState => ({
    removes,
    applies,
    presence,
    isLost: loss !== null,
    phase,
    status,
  });
  const share = (word: string, count: number, total: number): string =>
    total > 1 ? `${word} ${count}/${total}` : word;
  const doing = (op: Op, tally: Tally): NodeState => state(op, share(DOING[op], tally.running, tally.total));
  const [planned, done] = loss ?? WORDS[track.action];
  const counted = (word: string): string =>
    track.changing > 1 && !loss && `×${track.changing}` !== node.times.replaceAll(',', '')
      ? `${word} ${track.changing}`
      : word;
  const steps = { ended: removes.ended + applies.ended, total: removes.total + applies.total };
  const running = removes.running + applies.running;

  if (node.remark !== null) return state('plan', node.remark);
  if (track.inCycle) return state('failed', 'in a cycle');
  const setbacks = track.failures.filter(({ start, until }) => time > 0 && start <= time && time < until);
  const failed = setbacks.filter(({ end }) => end <= time);
  if (failed.some(({ tainted }) => !tainted)) return state('failed', 'failed');
  if (failed.length > 0) {
    const progress = Math.max(applies.progress, failed.length / track.changing);
    return { ...state('failed', share('tainted', failed.length, track.changing)), applies: { ...applies, progress } };
  }
  // An earlier attempt's step is in no tally.
  if (setbacks[0] && running === 0) return state(setbacks[0].op, DOING[setbacks[0].op]);
  if (steps.total > 0 && steps.ended === steps.total) return state('done', counted(done));
  if (steps.total > 0 && time > 0 && time >= track.over) {
    if (presence)
      return state(
        'stranded',
        presence === 'absent' ? 'left destroyed' : side === 'opentofu' ? 'left deposed' : 'both exist',
      );
    return state('stranded', running + steps.ended > 0 ? 'unfinished' : 'never ran');
  }
  if (track.action === 'mixed' && running + steps.ended > 0)
    return state(
      applies.running ? applyOp(track) : removes.running ? 'delete' : 'waiting',
      share('done', steps.ended, steps.total),
    );
  if (applies.running > 0) return doing(applyOp(track), applies);
  if (removes.running > 0) return doing(removeOp(track), removes);
  const last = applies.total > 0 ? applies : removes;
  if (steps.ended > 0)
    return state(
      'waiting',
      absent > 0 && absent < track.changing
        ? `${absent} absent`
        : (presence ?? (track.changing > 1 ? share('done', last.ended, last.total) : 'waiting')),
    );
  const word = track.action === 'none' && node.mark === 'outcome' && !loss ? 'kept' : counted(planned);
  return state('plan', track.assumed ? `${word}?` : word);
}
