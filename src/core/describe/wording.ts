/** Phrases that several explanations share. */
import type { Decision, Action, Op, Run, Source, Step } from '../engines/run';
import { labelOf } from '../model/lookup';
import type { InstanceId, Model } from '../model/model';
import { at } from '../base/collections';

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

export function nameOf(model: Model, id: InstanceId): string {
  return labelOf(at(model.instances, id));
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

export function isCondemned({ reasons }: Decision): boolean {
  return reasons.some(({ kind }) => kind === 'condemned');
}
