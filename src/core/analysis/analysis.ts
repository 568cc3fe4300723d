import type { Basis, Confidence, Run, Side } from '../engines/run';
import type { InstanceId, Model } from '../model/model';
import type { Replay } from './replay/replay';
import type { Settings } from '../model/settings';
import type { Finding } from './findings/finding';

/** Both engines' runs of one change, before findings and the verdict are drawn from them. */
export interface Prediction {
  /** With the experiments applied. Instance ids are those of the original. */
  model: Model;
  settings: Settings;
  /** The sides that have anything to show: both, unless there is no plan. */
  sides: Side[];
  runs: Record<Side, Run>;
}

export interface Analysis extends Prediction {
  /** Logs set against the prediction. */
  replays: Partial<Record<Side, Replay>>;
  verdict: Verdict;
  /** Between OpenTofu and the chosen Pulumi profile: outcomes, then orders, then possible ones. */
  divergences: Divergence[];
  /** The ones that matter most come first. */
  guesses: Guess[];
  uncertainties: Uncertainty[];
  /** The most harmful come first. */
  findings: Finding[];
  /** Null while this is the real plan. */
  experiment: Experiment | null;
}

export interface Verdict {
  tone: 'agree' | 'order' | 'outcome' | 'possible' | 'blocked' | 'empty' | 'recorded';
  sentence: string;
  basis: Basis;
  /** Ids of the guesses that the sentence names as its condition. */
  guesses?: readonly string[];
}

export type Divergence = OutcomeDivergence | OrderDivergence;

/** Instances of one block that meet a different fate for one reason. A `possible` one does so only if a guess is wrong. */
export interface OutcomeDivergence extends Confidence {
  kind: 'outcome' | 'possible';
  id: string;
  /** "OpenTofu replaces · Pulumi keeps". */
  title: string;
  sentence: string;
  instances: InstanceId[];
  remedy: Remedy;
}

/** All the pairs of steps that one rule orders on one engine only. */
export interface OrderDivergence extends Confidence {
  kind: 'order';
  id: string;
  title: string;
  sentence: string;
  /** The engine that keeps the order. */
  keptBy: Side;
  /** The other engine runs the witness the other way round, rather than in any order. */
  opposite: boolean;
  /** The order itself is inferred, so the inputs do not show the engine to guarantee it. */
  inferred: boolean;
  /** The witness: ids of the first and the second step. */
  steps: [string, string];
  /** How many steps wait on that engine only, for this cause. */
  count: number;
  instances: InstanceId[];
  remedy: Remedy;
}

export interface Remedy {
  /** Says so when there is none. */
  text: string;
  hcl?: string;
  /** Settings to add to the present ones in order to try it. */
  experiment?: Partial<Pick<Settings, 'createFirst' | 'deleteFirst'>>;
}

/** A yes-or-no question that the inputs leave open. The reader answers it through `Settings.guesses`. */
export interface Guess {
  id: string;
  kind: 'same-value' | 'forcing' | 'stored-create-first' | 'naming';
  /** "Does token of lab_thing.a come back the same?" */
  question: string;
  answer: boolean;
  /** Planwalk's own answer, and why. */
  suggested: boolean;
  why: string;
  /** What the question is about. */
  subjects: InstanceId[];
  /** The instances whose fate rests on the answer. */
  affects: InstanceId[];
  settledBy?: FileAdvice;
}

export interface FileAdvice {
  /** "the state after the apply" */
  file: string;
  command?: string;
}

/** Something that these inputs do not reveal about this plan. */
export interface Uncertainty {
  id: string;
  text: string;
  instances: InstanceId[];
  settledBy?: FileAdvice;
}

export interface Experiment {
  /** What was altered, and the HCL or flag that would do it for real. */
  changes: { text: string; hcl?: string; command?: string }[];
  effects: Record<Side, { real: Totals; tried: Totals }>;
}

export interface Totals {
  replacements: number;
  /** Summed over all replaced objects. */
  secondsAbsent: number;
  duration: number;
}
