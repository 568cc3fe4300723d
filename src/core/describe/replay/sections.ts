/** A replay as plain sentences, for the page, the text report and the postmortem alike. */
import type { SuspectedEdge } from '../../analysis/findings/finding';
import { attemptAt, type Absence, type Failure, type Leftover, type NeverStarted } from '../../analysis/replay/damage';
import { racesOf } from '../../analysis/replay/races';
import { at } from '../../base/collections';
import { capitalise } from '../../base/words';
import { stepsOf, type StepIndex } from '../../engines/run';
import { titleOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import { SIDES, type Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import type { Analysis } from '../analysis';
import { describePreviewed } from '../preview';
import { limitsOfReplay } from './limits';
import { absentInWords, doing, loggedLength } from './phrases';
import { raceInWords, type Replay } from './replay';
import { summaryOfComparison } from './summary';

export interface ReplayItem {
  text: string;
  /** A word that classes it: "missing", "lost", "assumed". */
  tag?: string;
  /** An error as the engine printed it, masked. It may have several lines. */
  quote?: string;
  instance?: InstanceId;
  /** Seconds into the recorded run. */
  time?: number;
}

export interface ReplaySection {
  kind:
    | 'failures'
    | 'unfinished'
    | 'leftovers'
    | 'never-started'
    | 'contradictions'
    | 'races'
    | 'absences'
    | 'preview'
    | 'limits';
  title: string;
  items: ReplayItem[];
}

/** All that there is to say of one engine's files. Empty sections are left out. */
export interface ReplayAccount {
  side: Side;
  /** The engine. */
  label: string;
  file: string;
  summary: string;
  /** Further one-line conclusions. */
  remarks: string[];
  sections: ReplaySection[];
}

interface Scene {
  model: Model;
  side: Side;
  replay: Replay;
  edges: SuspectedEdge[];
}

function pointAt({ replay }: Scene, index: StepIndex | null, edge: 'start' | 'end'): Partial<ReplayItem> {
  if (index === null) return {};
  const step = at(replay.run.steps, index);
  return { instance: step.instance ?? undefined, time: step[edge] ?? undefined };
}

const doingAt = ({ model, replay }: Scene, index: StepIndex): string => doing(model, at(replay.run.steps, index));

function failureItem(scene: Scene, { step, instance, error }: Failure): ReplayItem {
  const about = instance === null ? 'An error outside any step.' : `An error about ${titleOf(scene.model, instance)}.`;
  const { log, run } = scene.replay;
  const when = step !== null && log?.retries ? ` in attempt ${attemptAt(log, at(run.steps, step).start ?? 0)}` : '';
  const text = step === null ? about : `${capitalise(doingAt(scene, step))} failed${when}.`;
  return { text, quote: error || undefined, instance: instance ?? undefined, ...pointAt(scene, step, 'end') };
}

function neverStartedItem(scene: Scene, { step, blocker, through }: NeverStarted): ReplayItem {
  const { replay, side } = scene;
  const what = capitalise(doingAt(scene, step));
  const point = { ...pointAt(scene, step, 'start'), time: replay.run.duration };
  if (blocker !== null) {
    const chain = through === null ? '' : `${doingAt(scene, through)}, and so for `;
    const decision = at(replay.run.steps, blocker).failed ? 'failed' : 'had not ended';
    return { text: `${what} waited for ${chain}${doingAt(scene, blocker)}, which ${decision}.`, ...point };
  }
  if (replay.status === 'cut-off') return { text: `${what} had not begun when the log stops.`, ...point };
  const why =
    side === 'pulumi' ? 'Pulumi starts nothing more after a failure' : 'these files do not show what held it back';
  return { text: `${what} never began: ${why}.`, ...point };
}

function leftoverItem({ model, side, replay }: Scene, { instance, state }: Leftover): ReplayItem {
  const create = stepsOf(replay.run, instance).apply;
  const texts: Record<Leftover['state'], string> = {
    missing: `was destroyed, and ${create?.unfinished ? 'the log does not show its create end' : 'not created again'}`,
    doubled: `exists twice; the old object is ${side === 'pulumi' ? 'marked for deletion' : 'deposed'}`,
    deposed: 'is still there from an earlier apply',
    tainted: 'exists but is tainted, so the next plan replaces it',
  };
  return {
    text: `${titleOf(model, instance)} ${texts[state]}.`,
    tag: state === 'doubled' ? 'both exist' : state,
    instance,
    time: replay.run.duration,
  };
}

function absenceItem({ model, replay }: Scene, { instance, from, to }: Absence): ReplayItem {
  const timed = replay.run.steps.some(({ timing }) => timing === 'measured');
  const least = replay.log?.retries && replay.log.startedAt === null ? 'at least ' : '';
  const length =
    timed && to !== null
      ? `${least}${loggedLength(replay.run, to - from)}`.replace(/^at least less than .*/, 'a time')
      : 'a time';
  const text = `${titleOf(model, instance)} ${to === null ? 'was still absent at the end of the log' : `was ${absentInWords(replay.run, [instance])} for ${length}`}.`;
  return { text, instance, time: from };
}

function previewItems({ model, replay: { preview, run } }: Scene): ReplayItem[] {
  if (!preview) return [];
  return [
    ...preview.errors.map(({ instance, text }) => ({
      text: `The ${preview.source} has an error.`,
      quote: text || undefined,
      instance: instance ?? undefined,
    })),
    ...preview.differences.map((one) => ({
      text: describePreviewed(model, preview.source, run.recorded, one),
      instance: one.instance,
      tag: one.actual.basis,
    })),
    ...preview.unmatched.map((name) => ({
      text: `The ${preview.source} has "${name}", and the plan has no such resource.`,
    })),
  ];
}

function sectionsOf(scene: Scene): ReplaySection[] {
  const { model, replay, edges } = scene;
  const cutOff = replay.status === 'cut-off';
  const unfinished = [...replay.run.steps.keys()].filter((index) => at(replay.run.steps, index).unfinished);
  const sections: [ReplaySection['kind'], string, ReplayItem[]][] = [
    ['failures', 'Where it failed', replay.failures.map((failure) => failureItem(scene, failure))],
    [
      'unfinished',
      'Unfinished',
      unfinished.map((step) => ({
        text: `${capitalise(doingAt(scene, step))} began, and the log does not show its end.`,
        ...pointAt(scene, step, 'start'),
      })),
    ],
    [
      'leftovers',
      cutOff ? 'When the log stops' : 'Left behind',
      replay.leftovers.map((left) => leftoverItem(scene, left)),
    ],
    [
      'contradictions',
      'Against the prediction',
      replay.contradictions.map(({ text, instance, step, guessed }) => ({
        text,
        tag: guessed ? 'assumed' : undefined,
        instance: instance ?? undefined,
        ...pointAt(scene, step, 'start'),
      })),
    ],
    [
      'races',
      'Races',
      racesOf(replay, edges).map((race) => ({
        text: raceInWords(model, replay.run, race),
        tag: race.result,
        ...pointAt(scene, race.step, 'start'),
      })),
    ],
    ['never-started', 'Never started', replay.neverStarted.map((step) => neverStartedItem(scene, step))],
    ['absences', 'Absent', replay.absences.map((absence) => absenceItem(scene, absence))],
    ['preview', `The ${replay.preview?.source} against up`, previewItems(scene)],
    ['limits', 'What the files cannot tell', limitsOfReplay(model, replay).map((text) => ({ text }))],
  ];
  return sections.filter(([, , items]) => items.length > 0).map(([kind, title, items]) => ({ kind, title, items }));
}

export function replaySections({ model, replays, findings }: Analysis): ReplayAccount[] {
  const edges = findings.flatMap(({ suspectedEdges }) => suspectedEdges ?? []);
  return SIDES.flatMap((side) => {
    const replay = replays[side];
    if (!replay) return [];
    const { run, file, summary, preview, contradictions } = replay;
    const remarks = [
      run.recorded &&
        model.plan !== null &&
        contradictions.length === 0 &&
        'Nothing in the log contradicts the prediction.',
      run.recorded && preview && summaryOfComparison(preview, replay.succeeded),
    ].filter((remark) => typeof remark === 'string');
    return { side, label: run.label, file, summary, remarks, sections: sectionsOf({ model, side, replay, edges }) };
  });
}
