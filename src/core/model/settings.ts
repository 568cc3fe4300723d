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
  /** Further edits to the configuration, as experiments. */
  edits: ConfigEdit[];
  /** Start from the stack as it stands once the plan, with those edits, is applied. Only `replace` and `change` follow. */
  afterApply: boolean;
  /** Two step ids that nothing orders, played with the first ending before the second starts. */
  unluckyOrder: [string, string] | null;
  /** Play a log, where one was given, in place of the prediction. */
  replay: boolean;
  /** Play the failures that are due, in place of the run in which every step succeeds. */
  playFailures: boolean;
  /** The one engine that the reader uses. */
  only: Side | null;
}

export const EDIT_KINDS = [
  'create-first',
  'delete-first',
  'ignore-changes',
  'replace-triggered-by',
  'depends-on',
  'drop-depends-on',
  'read-from',
  'generate-name',
  'moved',
  'change',
  'protect',
  'retain-on-delete',
  'replace-on-changes',
] as const;

/** One edit to the HCL. It gives a fix its snippet, its flags and its trial. */
export interface ConfigEdit {
  kind: (typeof EDIT_KINDS)[number];
  /** A block or a module call; for `moved`, an instance. */
  address: string;
  argument?: string;
  /** The address that is referred to, or moved to. */
  target?: string;
  /** Of the target. */
  attribute?: string;
}

/** A later edit of the same thing takes the place of the earlier. */
export function withEdits(settings: Settings, added: readonly ConfigEdit[]): Settings {
  const isOrder = ({ kind }: ConfigEdit): boolean => kind === 'create-first' || kind === 'delete-first';
  const subjectOf = (edit: ConfigEdit): string =>
    isOrder(edit) ? edit.address : [edit.kind, edit.address, edit.argument ?? edit.target].join(' ');
  const all = [...new Map([...editsOf(settings), ...added].map((edit) => [subjectOf(edit), edit])).values()];
  const addresses = (kind: ConfigEdit['kind']): string[] =>
    all.flatMap((one) => (one.kind === kind ? one.address : []));
  return {
    ...settings,
    createFirst: addresses('create-first'),
    deleteFirst: addresses('delete-first'),
    edits: all.filter((edit) => !isOrder(edit)),
  };
}

export function editsOf({ createFirst, deleteFirst, edits }: Settings): ConfigEdit[] {
  return [
    ...deleteFirst.map((address) => ({ kind: 'delete-first' as const, address })),
    ...createFirst.map((address) => ({ kind: 'create-first' as const, address })),
    ...edits,
  ];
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
  edits: [],
  afterApply: false,
  unluckyOrder: null,
  replay: true,
  playFailures: true,
  only: null,
};

/** The left and the right pane. `opentofu` is whichever of OpenTofu and Terraform wrote the plan. */
export type Side = 'opentofu' | 'pulumi';

export const SIDES: readonly Side[] = ['opentofu', 'pulumi'];

export type PulumiProfileKey =
  'pulumi-hcl' | 'pulumi-native' | 'pulumi-hcl-set-parity' | 'pulumi-hcl-order-parity' | 'pulumi-hcl-replace-with';

export function otherSide(side: Side): Side {
  return side === 'opentofu' ? 'pulumi' : 'opentofu';
}
