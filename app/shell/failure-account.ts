/** The consequences of an apply that does not finish, with steps and resources that can be selected. */
import {
  aftermathOf,
  at,
  explainCycle,
  plural,
  unique,
  type Analysis,
  type InstanceId,
  type Side,
} from '../../src/core/api';
import { stepRefOf, type StepRef } from '../worker/resources';

export interface FailureAccount {
  engines: EngineFailure[];
  /** A prediction has failures that are due, so there is also a run without them to play. */
  canSucceed: boolean;
}

export interface EngineFailure {
  side: Side;
  label: string;
  recorded: boolean;
  /** The earliest first. None where a log is cut off. */
  failed: StepRef[];
  /** What the apply leaves behind, the worst first. */
  left: { words: string; instances: InstanceId[] }[];
  cycle: { step: StepRef; waitsFor: StepRef; why: string }[];
}

export function failureAccountOf(analysis: Analysis): FailureAccount {
  const { sides, consequences, replays, runs } = analysis;
  const stops = (side: Side): boolean =>
    consequences[side].blocked === 'cycle' ||
    consequences[side].failures.length > 0 ||
    (replays[side]?.status ?? 'succeeded') !== 'succeeded';
  return {
    engines: sides.filter(stops).map((side) => failureOn(analysis, side)),
    canSucceed: sides.some((side) => consequences[side].from === 'prediction' && consequences[side].run !== runs[side]),
  };
}

function failureOn(analysis: Analysis, side: Side): EngineFailure {
  const { run, from, failures, dataLost, missing, tainted } = analysis.consequences[side];
  const refTo = (index: number): StepRef => stepRefOf(analysis.model, side, at(run.steps, index));
  const { neverStarted = [], doubled: deposed = [] } = aftermathOf(run) ?? {};
  const counted = (instances: InstanceId[], one: string, several = one): EngineFailure['left'][0] => ({
    words: plural(instances.length, one, several),
    instances,
  });
  const [lost, vanished] = [dataLost, missing.vanished].map((harms) => harms.map(({ instance }) => instance));
  const left = [
    counted(lost!, 'loses data', 'lose data'),
    counted(missing.destroyed, 'left destroyed'),
    counted(vanished!, 'silently missing'),
    counted(tainted, 'tainted'),
    counted(missing.neverCreated, 'never created'),
    counted(deposed, side === 'opentofu' ? 'deposed' : 'marked for deletion'),
    {
      words: `${plural(neverStarted.length, 'step')} not run`,
      instances: unique(neverStarted.flatMap((index) => at(run.steps, index).instance ?? [])),
    },
  ];
  return {
    side,
    label: run.label,
    recorded: from === 'log',
    failed: failures.map(({ step }) => refTo(step)),
    left: left.filter(({ instances }) => instances.length > 0),
    cycle: (run.cycle ? explainCycle(run) : []).map(({ step, waitsFor, why }) => ({
      step: refTo(step),
      waitsFor: refTo(waitsFor),
      why,
    })),
  };
}
