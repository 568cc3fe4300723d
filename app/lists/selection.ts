import type { InstanceId } from '../../src/core/api';
import type { Selection } from '../session/view';

export function selectionOf(label: string, instances: InstanceId[]): Selection {
  const [only] = instances;
  return only !== undefined && instances.length === 1
    ? { kind: 'instance', instance: only }
    : { kind: 'instances', label, instances };
}

/** The same for selections that a list shows as one row: a step belongs to its resource. */
export function selectionKey(selection: Selection): string {
  if ('instance' in selection) return `instance ${selection.instance}`;
  if ('instances' in selection)
    return `instances ${selection.instances[0]} ${selection.instances.length} ${selection.label}`;
  return `${selection.kind} ${selection.id}`;
}
