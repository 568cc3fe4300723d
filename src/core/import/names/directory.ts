import { perObject, pushTo, remember } from '../../base/collections';
import type { JsonObject } from '../../base/json';
import { PLACE_ARGUMENTS } from '../../catalog/naming';
import { nameAt, type State, type Subject } from './subjects';

/** The objects that exist before the apply, or after it, by the strings that stand for them. */
export interface Directory {
  state: State;
  subjects: Subject[];
  /** By name, then by type. */
  byName: Map<string, Map<string, Subject[]>>;
  /** By a string that needs no context: an id, an ARN, a URL. */
  byHandle: Map<string, Subject[]>;
  /** The types that have a named object. */
  types: Set<string>;
}

export const HANDLE_ATTRIBUTES = ['arn', 'id', 'url', 'self_link', 'email'];
/** A shorter id, such as `1` or `default`, would match by chance. */
const SHORTEST_HANDLE = 8;
/** A string that fits more objects than this names none of them. */
const MOST_CANDIDATES = 16;

export function directoryOf(all: Subject[], state: State): Directory {
  const subjects = all.filter((subject) => subject[state]);
  const directory: Directory = { state, subjects, byName: new Map(), byHandle: new Map(), types: new Set() };
  for (const subject of subjects) {
    const { naming } = subject;
    const name = nameAt(subject[state], naming.name);
    if (name !== undefined) {
      const byType = remember(directory.byName, name, () => new Map<string, Subject[]>());
      pushTo(byType, naming.type, subject);
      directory.types.add(naming.type);
    }
    // An unchanged object's handles are looked up in the directory of the past.
    const isListed = state === 'after' && subject.instance.action === 'no-op';
    if (naming.managed && !naming.traits.local && !isListed) addHandles(directory, subject);
  }
  return directory;
}

function addHandles({ byHandle, state }: Directory, subject: Subject): void {
  const values = subject[state];
  const add = (handle: string): void => {
    if (byHandle.get(handle)?.at(-1) !== subject) pushTo(byHandle, handle, subject);
  };
  HANDLE_ATTRIBUTES.forEach((attribute) => {
    const handle = values?.[attribute];
    if (typeof handle === 'string' && handle.length >= SHORTEST_HANDLE && !isBorrowed(subject, state, handle))
      add(handle);
  });
  subject.naming.traits.spellings?.forEach((template) => {
    const spelling = spelt(template, values);
    if (!spelling.includes('{')) add(spelling);
  });
}

/** Fills in a spelling's `{argument}` placeholders, where their values are known. */
export function spelt(template: string, values: JsonObject | null): string {
  return template.replace(/\{(\w+)\}/g, (gap, path: string) => nameAt(values, path) ?? gap);
}

/** Many ids merely repeat an argument: a role's is its name, and a bucket policy's is its bucket's. */
function isBorrowed(subject: Subject, state: State, handle: string): boolean {
  const { defined, arguments: given } = subject.naming;
  const values = subject[state];
  return given.some((path) => values?.[path] === handle && (defined || !HANDLE_ATTRIBUTES.includes(path)));
}

const byHint = perObject((candidates: Subject[]) => {
  const index = new Map<string, Subject[]>();
  for (const candidate of candidates) {
    const values = candidate.after ?? candidate.before;
    const places = [...candidate.naming.scope, ...PLACE_ARGUMENTS].map((path) => nameAt(values, path));
    for (const hint of new Set([candidate.instance.moduleAddress, ...places])) {
      if (hint !== undefined) pushTo(index, hint, candidate);
    }
  }
  return index;
});

/** Cuts a long list down to those under one of the hints, so that a name repeated in every module stays linear. */
export function narrowed(candidates: Subject[], hints: () => (string | undefined)[]): Subject[] {
  if (candidates.length <= MOST_CANDIDATES) return candidates;
  const index = byHint(candidates);
  const lists = hints().map((hint) => (hint === undefined ? undefined : index.get(hint)));
  return lists.find((list) => list && list.length <= MOST_CANDIDATES) ?? [];
}
