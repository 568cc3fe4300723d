/** An export that is given with its original plan lends it what the plan alone does not hold. */
import { at } from '../base/collections';
import { listInWords } from '../base/words';
import { labelOf, plannedOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { RecordedError, Recordings } from '../model/recordings';
import { SIDES } from '../model/settings';
import type { InstanceId } from '../model/stack';

/** An action's steps are left out, because early exports lack them. */
function plannedActions(model: Model): string {
  const actions = model.instances.flatMap((one, id) => {
    const { action, createFirst } = plannedOf(model, id);
    if (model.unlisted.has(id) || action === 'invoke') return [];
    // Beside Pulumi's files the order is our own planner's, and varies with the files given.
    const isCreateFirst = action === 'replace' && createFirst && !model.plan?.program;
    return `${isCreateFirst ? 'create-first' : action} ${labelOf(one)}`;
  });
  return actions.sort().join();
}

export function isCopyOf(copy: Model, original: Model): boolean {
  if (!copy.plan) {
    // A copy of logs alone knows only the resources that they name.
    const addresses = new Set(original.instances.map(({ address }) => address));
    return copy.instances.every(({ address }) => addresses.has(address));
  }
  // Next month's plan may hold the same actions, with other values.
  const [copied, given] = [copy.plan.madeAt, original.plan?.madeAt];
  if (copied !== undefined && given !== undefined && copied !== given) return false;
  return plannedActions(copy) === plannedActions(original);
}

function renumbered(copy: Model, original: Model): Recordings {
  const places = new Map(original.instances.map((one, id) => [labelOf(one), id]));
  const placeOf = (id: InstanceId): InstanceId | undefined => places.get(labelOf(at(copy.instances, id)));
  const moved = <Item extends { instance: InstanceId }>(items: Item[]): Item[] =>
    items.flatMap((item) => {
      const instance = placeOf(item.instance);
      return instance === undefined ? [] : { ...item, instance };
    });
  const movedErrors = (errors: RecordedError[]): RecordedError[] =>
    errors.map((error) => ({ ...error, instance: error.instance === null ? null : (placeOf(error.instance) ?? null) }));
  const { preview, ...runs } = copy.recordings;
  const recordings: Recordings = {};
  for (const side of SIDES) {
    if (!runs[side]) continue;
    const { operations, errors, kept, announced: _withoutPlan, ...run } = runs[side];
    recordings[side] = {
      ...run,
      operations: moved(operations),
      errors: movedErrors(errors),
      kept: kept.flatMap((id) => placeOf(id) ?? []),
    };
  }
  if (preview)
    recordings.preview = { ...preview, operations: moved(preview.operations), errors: movedErrors(preview.errors) };
  return recordings;
}

/** Logs that are given anew outrank the copy's. Its other files went into facts that cannot be taken apart again. */
export function withLogsOf(copy: Model, original: Model): Model {
  const [kept, given] = [renumbered(copy, original), original.recordings];
  const recordings: Recordings = {
    opentofu: given.opentofu ?? kept.opentofu,
    pulumi: given.pulumi ?? kept.pulumi,
    preview: given.preview ?? kept.preview,
  };
  const runs = SIDES.flatMap((side) => recordings[side] ?? []);
  const played = [...runs, ...runs.flatMap(({ retries = [] }) => retries), recordings.preview].map((log) => log?.file);
  const absent = copy.files.filter(({ name, unused }) => !unused && !original.files.some((file) => file.name === name));
  const carried = absent.filter(({ name }) => played.includes(name));
  const lacking = absent.filter(
    (note) => !carried.includes(note) && !original.files.some(({ kind }) => kind === note.kind),
  );
  const warning = `This was saved with ${listInWords(lacking.map(({ name }) => name))} too. Until those files are added again, the answers may differ.`;
  return {
    ...original,
    recordings,
    files: [...original.files, ...carried],
    warnings: lacking.length > 0 ? [...original.warnings, warning] : original.warnings,
  };
}
