/** Phrases that several explanations share. */
import { runningSides } from '../analysis/findings/finding';
import type { Prediction } from '../analysis/predict';
import { at, groupBy, unique } from '../base/collections';
import { listInWords, plural } from '../base/words';
import type { Action, Source } from '../engines/decision';
import type { Op, Run, Step } from '../engines/run';
import { blockOf, labelOf, nameOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { Side } from '../model/settings';
import type { InstanceId, Stack } from '../model/stack';

export const DOES: Record<Action, string> = {
  none: 'keeps',
  create: 'creates',
  update: 'updates',
  replace: 'replaces',
  delete: 'deletes',
  read: 'reads',
  forget: 'forgets',
};

export const DOING: Record<Op, string> = {
  create: 'Creating',
  update: 'Updating',
  delete: 'Deleting',
  read: 'Reading',
  forget: 'Forgetting',
};

/** "Pulumi" for every profile, since the pane's heading says which. */
export function engineName({ engine, label }: Run): string {
  return engine === 'opentofu' ? label : 'Pulumi';
}

/** An address as the module's own configuration would write it. */
export function localName(model: Model, id: InstanceId): string {
  const { address, moduleAddress } = at(model.instances, id);
  return moduleAddress ? address.slice(moduleAddress.length + 1) : address;
}

/** "lab_thing.a.token", without the module if the reader is in the same one. */
export function sourceName(model: Model, { source, attribute }: Source, reader: InstanceId): string {
  const isNear = at(model.instances, source).moduleAddress === at(model.instances, reader).moduleAddress;
  const name = isNear ? localName(model, source) : nameOf(model, source);
  return attribute === null ? name : `${name}.${attribute}`;
}

export function addressOf({ id, op }: Step): string {
  return id.slice(op.length + 1);
}

/** "deletes lab_thing.b". */
export function stepInWords(step: Step): string {
  return step.op === 'join' ? step.id : `${DOES[step.op]} ${addressOf(step)}`;
}

/** "aws_vpc.main", "2 instances of aws_ebs_volume.store", "aws_vpc.main and 71 other resources". */
export function describeInstances(model: Stack, ids: readonly InstanceId[]): string {
  const byBlock = [...groupBy(ids, (id) => blockOf(model, id))];
  const phrases = byBlock
    .slice(0, byBlock.length > 2 ? 1 : 2)
    .map(([block, members]) =>
      members.length > 1
        ? `${plural(members.length, 'instance')} of ${block.address}`
        : labelOf(at(model.instances, at(members, 0))),
    );
  if (byBlock.length > 2) phrases.push(plural(ids.length - at(byBlock, 0)[1].length, 'other resource'));
  return listInWords(phrases);
}

const MOST_EXAMPLES = 3;

/** The block without its modules, for a title. */
export function shortName(model: Model, id: InstanceId): string {
  const { type, name } = blockOf(model, id);
  return `${type}.${name}`;
}

/** "On both engines", or "On OpenTofu only". */
export function onEngines(prediction: Prediction, sides: readonly Side[]): string {
  const [side] = sides;
  if (side === undefined || sides.length > 1) return 'On both engines';
  return `On ${prediction.runs[side].label}${runningSides(prediction).length > 1 ? ' only' : ''}`;
}

/** The value in quotation marks, or other words where an export has dropped it. */
export function quoted(fact: { quote?: string }, otherwise: string): string {
  return fact.quote === undefined ? otherwise : JSON.stringify(fact.quote);
}

/** A line for each of the first few cases, and a count of the rest. */
export function examples<T>(cases: readonly T[], describe: (item: T) => string): string[] {
  const shown = cases.length > MOST_EXAMPLES + 1 ? cases.slice(0, MOST_EXAMPLES) : cases;
  const rest = cases.length - shown.length;
  return [...unique(shown.map(describe)), ...(rest > 0 ? [`The same goes for ${plural(rest, 'further case')}.`] : [])];
}

/** "a, b, c and 4 more". */
export function someOf(items: readonly string[]): string {
  if (items.length <= MOST_EXAMPLES + 1) return listInWords(items);
  return listInWords([...items.slice(0, MOST_EXAMPLES), `${items.length - MOST_EXAMPLES} more`]);
}

/** The wording for one thing or for several. */
export function byCount(items: readonly unknown[], one: string, several: string): string {
  return items.length === 1 ? one : several;
}
