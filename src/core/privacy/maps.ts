/** The keys of a sensitive map are secret too, also in a copy that nothing marks. */
import { groupBy } from '../base/collections';
import { equal, isObject, type Json, type JsonObject, type Value } from '../base/json';
import { childOf, eachMarked, textsOf } from '../base/marks';
import type { Document } from '../input/documents';
import type { PlanJson } from '../input/plan-json';
import { forEachHolder, outputsIn } from './holders';
import { sensitiveVariables } from './variables';

function mapsIn(value: Value): JsonObject[] {
  return Array.isArray(value) ? value.flatMap(mapsIn) : isObject(value) ? [value] : [];
}

/** Equal maps have the same. */
function signatureOf(map: JsonObject): string {
  const keys = Object.keys(map).sort();
  return `${keys.length} ${keys[0]} ${textsOf(map[keys[0] ?? '']).length > 0 && String(map[keys[0] ?? ''])}`;
}

type MapTest = (value: Value) => boolean;

/** Null if none of the values is a map. */
function testAmong(marked: Value[]): MapTest | null {
  const maps = marked.flatMap(mapsIn).filter((map) => textsOf(map).length > 0);
  if (maps.length === 0) return null;
  const sizes = new Set(maps.map((map) => Object.keys(map).length));
  const bySignature = groupBy(maps, signatureOf);
  return (value) =>
    isObject(value) &&
    sizes.has(Object.keys(value).length) &&
    (bySignature.get(signatureOf(value)) ?? []).some((map) => equal(map, value));
}

export function createSecretMapTest(documents: Document[]): MapTest {
  const marked = sensitiveVariables(documents);
  const add = (part: Value): void => void marked.push(part);
  for (const document of documents) {
    forEachHolder(document, ({ values, marks }) => marks !== true && eachMarked(values, marks, add));
    for (const { values, marks, readsResources } of outputsIn(document))
      if (!readsResources) eachMarked(values, marks, add);
  }
  return testAmong(marked) ?? (() => false);
}

function withCopiesMarked(value: Value, marks: Json | undefined, isSecret: MapTest): Json | undefined {
  if (marks === true || typeof value !== 'object' || value === null) return marks;
  const markOf = (child: Value, key: string | number): Json =>
    isSecret(child) || (withCopiesMarked(child, childOf(marks, key), isSecret) ?? false);
  return Array.isArray(value)
    ? value.map(markOf)
    : Object.fromEntries(Object.keys(value).map((key) => [key, markOf(value[key], key)]));
}

/** Marks the copies in what changes, because the model names an edit by its path, down to the first mark. */
export function markCopiesOfMaps(plan: PlanJson, documents: Document[]): PlanJson {
  const isChanging = ({ change }: { change: { actions: string[] } }): boolean => change.actions[0] !== 'no-op';
  const marked = sensitiveVariables(documents);
  for (const { change } of plan.resource_changes?.filter(isChanging) ?? []) {
    eachMarked(change.before, change.before_sensitive, (part) => marked.push(part));
    eachMarked(change.after, change.after_sensitive, (part) => marked.push(part));
  }
  const isSecret = testAmong(marked);
  if (!isSecret) return plan;
  const changes = plan.resource_changes?.map((entry) => {
    if (!isChanging(entry)) return entry;
    const { change } = entry;
    const before = withCopiesMarked(change.before, change.before_sensitive, isSecret);
    const after = withCopiesMarked(change.after, change.after_sensitive, isSecret);
    return { ...entry, change: { ...change, before_sensitive: before, after_sensitive: after } };
  });
  return { ...plan, resource_changes: changes };
}
