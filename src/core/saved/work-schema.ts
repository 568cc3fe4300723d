import * as v from 'valibot';
import { PULUMI_PROFILES } from '../engines/pulumi/profiles';
import type { Notebook } from '../model/notebook';
import { DEFAULT_SETTINGS, EDIT_KINDS, SIDES } from '../model/settings';
import type { SavedView, SavedWork } from './format';

export const INDEX = v.pipe(v.number(), v.integer(), v.minValue(0));
const SECONDS = v.pipe(v.number(), v.finite(), v.minValue(0));
const TEXTS = v.array(v.string());
const NAME = v.optional(v.string());
const SIDE = v.picklist(SIDES);

const SOME_SETTINGS = v.partial(
  v.object({
    engine: v.picklist(PULUMI_PROFILES.map(({ key }) => key)),
    parallelism: v.pipe(INDEX, v.minValue(1)),
    durations: v.record(v.string(), SECONDS),
    fail: v.nullable(v.string()),
    guesses: v.record(v.string(), v.boolean()),
    createFirst: TEXTS,
    deleteFirst: TEXTS,
    replace: TEXTS,
    unluckyOrder: v.nullable(v.strictTuple([v.string(), v.string()])),
    replay: v.boolean(),
    edits: v.array(
      v.object({ kind: v.picklist(EDIT_KINDS), address: v.string(), argument: NAME, target: NAME, attribute: NAME }),
    ),
    afterApply: v.boolean(),
    playFailures: v.boolean(),
    only: v.nullable(SIDE),
  }),
);

/** A setting that is newer than the file takes its default. */
export const SETTINGS = v.pipe(
  SOME_SETTINGS,
  v.transform((settings) => ({ ...DEFAULT_SETTINGS, ...settings })),
);

const NOTE = v.object({
  id: v.string(),
  text: v.string(),
  resource: v.optional(v.string()),
  moment: v.optional(
    v.union([
      v.object({ side: SIDE, step: v.string(), at: v.picklist(['start', 'end']) }),
      v.object({ seconds: SECONDS }),
    ]),
  ),
  settings: v.optional(SOME_SETTINGS),
  hcl: v.optional(v.string()),
  question: v.optional(v.object({ prompt: v.string(), choices: TEXTS, answer: INDEX, explanation: v.string() })),
});

const NOTEBOOK: v.GenericSchema<unknown, Notebook> = v.object({
  title: v.string(),
  summary: v.string(),
  notes: v.array(NOTE),
});

const SELECTION = v.variant('kind', [
  v.object({ kind: v.literal('instance'), instance: INDEX }),
  v.object({ kind: v.literal('instances'), label: v.string(), instances: v.array(INDEX) }),
  v.object({ kind: v.literal('step'), side: SIDE, step: v.string(), instance: INDEX }),
  v.object({ kind: v.picklist(['divergence', 'finding', 'cause', 'guess']), id: v.string() }),
]);

export const VIEW: v.GenericSchema<unknown, SavedView> = v.object({
  selection: v.nullable(SELECTION),
  focus: v.nullable(INDEX),
  filters: v.object({
    actions: v.array(v.picklist(['none', 'create', 'update', 'replace', 'delete', 'read', 'forget', 'invoke'])),
    modules: TEXTS,
    types: TEXTS,
    providers: TEXTS,
    only: v.array(v.picklist(['findings', 'differences'])),
  }),
  unfolded: v.record(v.string(), v.boolean()),
  showUnchanged: v.boolean(),
  showCriticalPath: v.boolean(),
  time: SECONDS,
});

export const WORK: v.GenericSchema<unknown, SavedWork> = v.object({
  settings: SETTINGS,
  notebook: NOTEBOOK,
  // A view is not worth refusing a file for.
  view: v.fallback(v.nullable(VIEW), null),
});

/** Whether every instance that a view points at exists. */
export function viewFits({ selection, focus }: SavedView, instanceCount: number): boolean {
  const selected =
    !selection || 'id' in selection ? [] : 'instances' in selection ? selection.instances : [selection.instance];
  return [...selected, focus ?? -1].every((id) => id < instanceCount);
}
