/** A resource's values in the shape that a plan gives them. */
import { hasMark, isObject, type Json, type JsonObject } from '../../base/json';
import { PLACE_ARGUMENTS } from '../../catalog/naming';
import type { InstanceValues } from '../values';
import type { Member } from './program';
import { plain, secretsIn, UNKNOWN, unknownsIn, withoutUnknowns } from './values';

function objectOf(value: Json): JsonObject {
  return isObject(value) ? value : {};
}

/** In Terraform's spelling, and with the outputs, for the facts about names. */
export function comparableValues({
  old,
  new: next,
  action,
  outputs,
  oldInputs,
  newInputs,
  spelling,
}: Member): InstanceValues {
  const computed = ['id', ...PLACE_ARGUMENTS, ...Object.keys(outputs)].filter((name) => oldInputs[name] == null);
  // A new object's outputs are not known, though the provider's region is the same.
  const fresh = computed.map(
    (name) => [name, PLACE_ARGUMENTS.includes(name) && old ? outputs[name] : UNKNOWN] as const,
  );
  const isNew = action === 'create' || action === 'replace';
  const after = isNew
    ? { ...newInputs, ...Object.fromEntries(fresh.filter(([name]) => newInputs[name] == null)) }
    : action === 'update'
      ? { ...outputs, ...Object.fromEntries(Object.entries(newInputs).filter(([, value]) => value !== null)) }
      : outputs;
  return {
    before: old && outputs,
    after: next && objectOf(withoutUnknowns(after)),
    unknown: next ? unknownsIn(after) : undefined,
    beforeSensitive: spelling.respelt(secretsIn({ ...old?.inputs, ...old?.outputs })),
    afterSensitive: spelling.respelt(secretsIn(next?.inputs)),
  };
}

/** The inputs, which are what Pulumi compares, as the program spells them. */
export function shownValues(member: Member, isHcl: boolean, forcing: string[]): InstanceValues {
  const { old, new: next, spelling } = member;
  const spelt = (value: Json): Json => (isHcl ? spelling.respelt(value) : value);
  const [before, after] = isHcl ? [member.oldInputs, member.newInputs] : [plain(old?.inputs), plain(next?.inputs)];
  // A wrapped value's marks would not line up with it once it is unwrapped.
  const marksOf = (inputs: Json | undefined): Json =>
    member.token === 'pulumi:index:Stash' ? hasMark(secretsIn(inputs)) : spelt(secretsIn(inputs));
  const triggersOf = (record: Member['old']): JsonObject => ({
    ...record?.inputs,
    replacementTrigger: record?.replacementTrigger,
  });
  return {
    before: old && objectOf(before),
    after: next && objectOf(withoutUnknowns(after)),
    unknown: unknownsIn(after),
    beforeSensitive: marksOf(triggersOf(old)),
    afterSensitive: marksOf(triggersOf(next)),
    replacePaths: forcing.map((path) => (isHcl ? path : (spelling.pulumiPaths.get(path) ?? path))),
  };
}
