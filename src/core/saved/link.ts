import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import * as v from 'valibot';
import type { Model } from '../model/model';
import type { ConfigEdit, Settings } from '../model/settings';
import { fingerprintOf, tokenOf } from './fingerprint';
import type { SavedSelection, SavedView } from './format';
import { formatLink, type LinkParts } from './link-parts';
import { SETTINGS, VIEW, viewFits } from './work-schema';

export interface LinkedView {
  settings: Settings;
  view: SavedView;
}

/** From a name to its token, or back. Undefined drops what bears the name. */
type Translate = (name: string) => string | undefined;

function translateList(names: string[], translate: Translate): string[] {
  return names.flatMap((name) => translate(name) ?? []);
}

function translateKeys<T>(record: Record<string, T>, translate: Translate): Record<string, T> {
  return Object.fromEntries(
    Object.entries(record).flatMap(([name, value]) => translateList([name], translate).map((key) => [key, value])),
  );
}

function translateEdit({ kind, ...names }: ConfigEdit, translate: Translate): ConfigEdit | null {
  const entries = Object.entries(names).flatMap(([part, name]) =>
    name === undefined ? [] : [[part, translate(name)]],
  );
  return entries.every(([, name]) => name !== undefined) ? { kind, ...Object.fromEntries(entries) } : null;
}

function translateSelection(selection: SavedSelection | null, translate: Translate): SavedSelection | null {
  if (!selection || selection.kind === 'instance') return selection;
  if (selection.kind === 'instances') return { ...selection, label: translate(selection.label) ?? 'Selection' };
  const name = translate(selection.kind === 'step' ? selection.step : selection.id);
  if (name === undefined) return null;
  return selection.kind === 'step' ? { ...selection, step: name } : { ...selection, id: name };
}

/** A fold's key is made of indexes, as in `/m2/b14`. A star stands for the alike instances of a module. */
const FOLD_KEY = /^[\d/.]*(?:[a-z]\d[\d/.*]*)*$/;

/** Names every field, so that one added later cannot reach a link unnoticed. */
function translated({ settings, view }: LinkedView, translate: Translate): LinkedView {
  const [first, second] = translateList(settings.unluckyOrder ?? [], translate);
  const { filters } = view;
  return {
    settings: {
      engine: settings.engine,
      parallelism: settings.parallelism,
      replay: settings.replay,
      playFailures: settings.playFailures,
      afterApply: settings.afterApply,
      only: settings.only,
      edits: settings.edits.flatMap((edit) => translateEdit(edit, translate) ?? []),
      durations: translateKeys(settings.durations, translate),
      fail: settings.fail === null ? null : (translate(settings.fail) ?? null),
      guesses: translateKeys(settings.guesses, translate),
      createFirst: translateList(settings.createFirst, translate),
      deleteFirst: translateList(settings.deleteFirst, translate),
      replace: translateList(settings.replace, translate),
      unluckyOrder: first !== undefined && second !== undefined ? [first, second] : null,
    },
    view: {
      selection: translateSelection(view.selection, translate),
      focus: view.focus,
      filters: {
        actions: filters.actions,
        only: filters.only,
        modules: translateList(filters.modules, translate),
        types: translateList(filters.types, translate),
        providers: translateList(filters.providers, translate),
      },
      unfolded: translateKeys(view.unfolded, (key) => (FOLD_KEY.test(key) ? key : undefined)),
      showUnchanged: view.showUnchanged,
      showCriticalPath: view.showCriticalPath,
      time: view.time,
    },
  };
}

/** The fragment of a link. Instances are indexes in it, and every other name is a token. */
export function writeLink(model: Model, linked: LinkedView): string {
  const json = JSON.stringify(translated(linked, (name) => tokenOf(model, name)));
  return formatLink(fingerprintOf(model), toBase64url(deflateSync(strToU8(json))));
}

const LINKED = v.object({ settings: SETTINGS, view: VIEW });
const MOST_BYTES = 1 << 20;

function unpack(payload: string): unknown {
  try {
    return JSON.parse(strFromU8(inflateSync(fromBase64url(payload), { out: new Uint8Array(MOST_BYTES) })));
  } catch {
    return null;
  }
}

/** Answers can raise further questions, and experiments further steps, so names are found in rounds. */
const MOST_ROUNDS = 6;

/**
 * Null for a damaged link. `namesUnder` gives every name that could be meant under some settings. A fix can also bring
 * names that the plan lacks, such as a new key. Fixes are slow to find, so `fixesUnder` is read only while an edit needs it.
 */
export function readLink(
  model: Model,
  link: LinkParts,
  namesUnder: (settings: Settings) => Iterable<string>,
  fixesUnder: (settings: Settings) => Iterable<ConfigEdit> = () => [],
): LinkedView | null {
  const parsed = v.safeParse(LINKED, unpack(link.payload));
  if (!parsed.success || !viewFits(parsed.output.view, model.instances.length)) return null;

  const tried = new Set<string>();
  const nameByToken = new Map<string, string>();
  const learn = (name: string): void => {
    if (!tried.has(name)) nameByToken.set(tokenOf(model, name), name);
    tried.add(name);
  };
  const knowsEdits = (): boolean =>
    parsed.output.settings.edits.every((edit) => translateEdit(edit, (token) => nameByToken.get(token)));
  for (let round = 0, known = -1; ; round++) {
    let missing = 0;
    const linked = translated(parsed.output, (token) => nameByToken.get(token) ?? void missing++);
    if (missing === 0 || missing === known || round === MOST_ROUNDS) return linked;
    known = missing;
    for (const name of namesUnder(linked.settings)) learn(name);
    if (knowsEdits()) continue;
    for (const edit of fixesUnder(linked.settings)) {
      for (const name of [edit.address, edit.argument, edit.target, edit.attribute])
        if (name !== undefined) learn(name);
      if (knowsEdits()) break;
    }
  }
}
