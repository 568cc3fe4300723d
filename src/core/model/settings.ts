/** Everything that the reader can choose. Plain JSON, with no plan values. */
export interface Settings {
  engine: PulumiProfileKey;
  parallelism: number;
  /** Seconds, by step id. */
  durations: Record<string, number>;
  /** The id of a step that fails when it ends. */
  fail: string | null;
  /** The reader's answers, by guess id. */
  guesses: Record<string, boolean>;
  /** Addresses of instances or blocks, as experiments. */
  createFirst: string[];
  deleteFirst: string[];
  replace: string[];
  /** Two step ids that nothing orders, played with the first ending before the second starts. */
  unluckyOrder: [string, string] | null;
  /** Play a log, where one was given, in place of the prediction. */
  replay: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
  engine: 'pulumi-hcl',
  parallelism: 10,
  durations: {},
  fail: null,
  guesses: {},
  createFirst: [],
  deleteFirst: [],
  replace: [],
  unluckyOrder: null,
  replay: true,
};

/** The left and the right pane. `opentofu` is whichever of OpenTofu and Terraform wrote the plan. */
export type Side = 'opentofu' | 'pulumi';

export const SIDES: readonly Side[] = ['opentofu', 'pulumi'];

export type PulumiProfileKey =
  'pulumi-hcl' | 'pulumi-native' | 'pulumi-hcl-set-parity' | 'pulumi-hcl-order-parity' | 'pulumi-hcl-replace-with';

export function otherSide(side: Side): Side {
  return side === 'opentofu' ? 'pulumi' : 'opentofu';
}
