/** Events hold no dependencies. An input that holds another resource's id or ARN is taken to read it. */
import { stringsIn } from '../../base/json';
import type { Resource } from './resources';

const SHORTEST_HANDLE = 6;

export function inferDependencies(resources: readonly Resource[]): void {
  const owners = new Map<string, string>();
  for (const resource of resources) {
    const { old, new: next, urn } = resource;
    const read = Object.entries(old?.inputs ?? next?.inputs ?? {}).flatMap(
      ([property, value]): [string, string[]][] => {
        const urns = [...new Set(stringsIn(value).flatMap((text) => owners.get(text) ?? []))];
        return urns.length > 0 ? [[property, urns]] : [];
      },
    );
    const edges = { propertyDependencies: Object.fromEntries(read), dependencies: read.flatMap(([, urns]) => urns) };
    Object.assign(resource, { inferred: true, old: old && { ...old, ...edges }, new: next && { ...next, ...edges } });
    // The first to have it is its owner: an attachment often takes its parent's id as its own.
    for (const handle of [old?.id, old?.outputs?.arn])
      if (typeof handle === 'string' && handle.length >= SHORTEST_HANDLE && !owners.has(handle))
        owners.set(handle, urn);
  }
}
