import * as v from 'valibot';
import { INDEX } from './work-schema';

const LIST = v.array(v.unknown());
const ANY_OBJECT = v.looseObject({});

/** The lengths of the tables that indexes point into. */
export const TABLES = v.object({ instances: LIST, blocks: LIST, groups: LIST, dependencyLists: LIST });

function indexInto(table: unknown[]): v.GenericSchema<number> {
  return v.pipe(INDEX, v.ltValue(table.length));
}

/** What the engines rely on: the tables, and that every index between them leads somewhere. */
export function modelSchema(tables: v.InferOutput<typeof TABLES>): v.GenericSchema {
  const instance = indexInto(tables.instances);
  const block = indexInto(tables.blocks);
  const inGroups = v.array(v.object({ group: indexInto(tables.groups) }));
  const errors = v.array(v.object({ instance: v.nullable(instance), text: v.string() }));
  const recording = v.optional(v.object({ operations: v.array(v.object({ instance, op: v.string() })), errors }));
  return v.object({
    plan: v.nullable(v.object({ tool: v.string(), version: v.nullable(v.string()), counts: ANY_OBJECT })),
    instances: v.array(
      v.object({
        address: v.string(),
        block,
        moduleAddress: v.string(),
        action: v.picklist(['no-op', 'create', 'update', 'replace', 'delete', 'read', 'forget', 'other']),
        storedDependencies: v.nullable(indexInto(tables.dependencyLists)),
        arguments: v.array(v.object({ path: v.string(), planned: v.string(), origins: inGroups })),
        attributes: ANY_OBJECT,
        triggers: inGroups,
        orderedAfter: inGroups,
      }),
    ),
    blocks: v.array(
      v.object({
        address: v.string(),
        kind: v.string(),
        module: v.nullable(block),
        type: v.string(),
        name: v.string(),
        providerName: v.string(),
        provider: v.nullable(block),
        links: v.array(v.object({ to: block })),
        instances: v.array(instance),
        written: v.array(v.string()),
      }),
    ),
    groups: v.array(v.array(instance)),
    dependencyLists: v.array(v.array(block)),
    catalog: ANY_OBJECT,
    pulumiState: v.object({
      entries: v.array(v.object({ instance, inputs: inGroups, dependencies: inGroups, replaceWith: inGroups })),
    }),
    engineGraph: v.nullable(v.object({ nodes: v.array(v.object({ name: v.string() })), edges: LIST })),
    afterState: v.nullable(ANY_OBJECT),
    names: ANY_OBJECT,
    recordings: v.object({ opentofu: recording, pulumi: recording, preview: recording }),
    files: v.array(v.object({ name: v.string(), role: v.string(), unused: v.optional(v.string()) })),
    warnings: v.array(v.string()),
  });
}

/** A module call lies inside another, never inside itself: walking outwards must end. */
export function modulesNest(blocks: { module: number | null }[]): boolean {
  const reachesRoot = new Set<number | null>([null]);
  return blocks.every((_, start) => {
    const path = new Set<number>();
    for (let id: number | null = start; id !== null && !reachesRoot.has(id); id = blocks[id]?.module ?? null) {
      if (path.has(id)) return false;
      path.add(id);
    }
    path.forEach((id) => reachesRoot.add(id));
    return true;
  });
}
