/**
 * A few resources in, `-b +a +b -a` out. Each line is a name and what is said of it:
 *
 *     a: edit knob, create-first
 *     b: parent = a.token, after c
 *
 * `knob` and `parent` force replacement; `note` and `peer` do not. `label` is the name. On replacement `id` changes and
 * `token` comes back the same. `new` and `removed` say that a resource is only in one of the two configurations.
 */
import type { Analysis } from '../analysis/analysis';
import { analyze } from '../analysis/analyze';
import type { JsonObject } from '../base/json';
import type { Op, Run } from '../engines/run';
import { buildModel } from '../import/plan';
import type { PlanJson, ResourceChangeJson } from '../input/plan-json';
import { DEFAULT_SETTINGS, type Settings } from '../model/settings';
import type { Catalog } from '../model/type-facts';

const THING_CATALOG: Catalog = {
  lab_thing: { forcesReplacement: ['knob', 'parent'], changesOnReplace: ['id'], derivedFrom: { token: ['label'] } },
};

interface Thing {
  name: string;
  words: string[];
  reads: { argument: string; source: string; attribute: string }[];
  dependencies: Set<string>;
}

export function analyzeNotation(lines: string[], settings: Partial<Settings> = {}, catalog = THING_CATALOG): Analysis {
  const { model } = buildModel([{ kind: 'plan', name: 'plan.json', plan: planOf(lines) }], catalog);
  return analyze(model, { ...DEFAULT_SETTINGS, ...settings });
}

const SIGNS: Record<Op, string> = { create: '+', delete: '-', update: '~', read: '?', forget: '!' };

/** The steps that start, by start time. */
export function orderOf({ steps }: Run): string {
  return steps
    .filter(({ start }) => start !== null)
    .toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0) || a.id.localeCompare(b.id))
    .flatMap(({ id, op }) => (op === 'join' ? [] : `${SIGNS[op]}${id.slice(id.lastIndexOf('.') + 1)}`))
    .join(' ');
}

/** Plans the lines as OpenTofu would. A line can name only those above it. */
export function planOf(lines: string[]): PlanJson {
  const things = new Map<string, Thing>();
  for (const line of lines) things.set(line.split(':')[0] ?? '', parse(line, things));
  const kept = [...things.values()].filter(({ words }) => !words.includes('removed'));
  const createFirst = new Set(
    kept.flatMap(({ name, words, dependencies }) => (words.includes('create-first') ? [name, ...dependencies] : [])),
  );
  const renewed = new Set<string>();
  const changes = Array.from(things.values(), (thing) => changeOf(thing, renewed, createFirst.has(thing.name)));
  const stored = [...things.values()].filter(({ words }) => !words.includes('new'));
  return {
    format_version: '1.2',
    resource_changes: changes,
    prior_state: {
      values: {
        root_module: {
          resources: stored.map((thing) => ({
            address: addressOf(thing.name),
            values: oldValues(thing),
            depends_on: [...thing.dependencies].map(addressOf),
          })),
        },
      },
    },
    configuration: {
      root_module: {
        resources: kept.map(({ name, reads, words }) => ({
          address: addressOf(name),
          depends_on: words.flatMap((word) => (word.startsWith('after ') ? addressOf(word.slice(6)) : [])),
          expressions: Object.fromEntries([
            ...['label', 'knob', 'note'].map((argument) => [argument, {}]),
            ...reads.map(({ argument, source, attribute }) => [
              argument,
              { references: [`${addressOf(source)}.${attribute}`, addressOf(source)] },
            ]),
          ]),
        })),
      },
    },
  };
}

function addressOf(name: string): string {
  return `lab_thing.${name}`;
}

function parse(line: string, above: Map<string, Thing>): Thing {
  const [name = '', rest = ''] = line.split(':');
  const words = rest.split(',').map((word) => word.trim());
  const reads = words.flatMap((word) => {
    const [, argument, source = '', attribute = ''] = /^(\w+) = (\w+)\.(\w+)$/.exec(word) ?? [];
    return argument ? { argument, source, attribute } : [];
  });
  const direct = [
    ...reads.map(({ source }) => source),
    ...words.flatMap((word) => (word.startsWith('after ') ? word.slice(6) : [])),
  ];
  return {
    name,
    words,
    reads,
    dependencies: new Set(direct.flatMap((other) => [other, ...(above.get(other)?.dependencies ?? [])])),
  };
}

function ownValues(name: string): JsonObject {
  return { label: `thing-${name}`, knob: 'old', note: 'old', id: `${name}-4711`, token: `token:thing-${name}` };
}

function oldValues({ name, reads }: Thing): JsonObject {
  return {
    ...ownValues(name),
    ...Object.fromEntries(reads.map(({ argument, source, attribute }) => [argument, ownValues(source)[attribute]])),
  };
}

function changeOf(thing: Thing, renewed: Set<string>, isCreateFirst: boolean): ResourceChangeJson {
  const { name, words, reads } = thing;
  const address = addressOf(name);
  const before = oldValues(thing);
  if (words.includes('removed'))
    return { address, action_reason: 'delete_because_no_resource_config', change: { actions: ['delete'], before } };

  const edited = ['knob', 'note'].filter((argument) => words.includes(`edit ${argument}`));
  const unknown = reads
    .filter(({ source, attribute }) => renewed.has(source) && attribute !== 'label')
    .map(({ argument }) => argument);
  const forcing = [...edited, ...unknown].filter((argument) => argument === 'knob' || argument === 'parent');
  const isNew = words.includes('new');
  const changes = edited.length + unknown.length > 0;
  if (isNew || forcing.length) {
    renewed.add(name);
    unknown.push('id', 'token');
  }
  const after = Object.entries({ ...before, ...Object.fromEntries(edited.map((argument) => [argument, 'new'])) });
  const values = {
    after: Object.fromEntries(after.filter(([key]) => !unknown.includes(key))),
    after_unknown: Object.fromEntries(unknown.map((key) => [key, true])),
  };
  if (isNew) return { address, change: { actions: ['create'], ...values } };
  if (!forcing.length) return { address, change: { actions: [changes ? 'update' : 'no-op'], before, ...values } };
  const actions = isCreateFirst ? ['create', 'delete'] : ['delete', 'create'];
  return {
    address,
    action_reason: 'replace_because_cannot_update',
    change: { actions, before, ...values, replace_paths: forcing.map((path) => [path]) },
  };
}
