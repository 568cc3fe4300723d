import { groupBy, own } from '../../src/core/base/collections';
import { snakeCase, squash } from '../../src/core/catalog/pulumi/spelling';
import { propertyMatcher } from '../../src/core/import/pulumi/names';
import type { Properties } from './declarations';
import type { KnownType } from './known-types';
import type { Resource } from './resources';
import { STATED_PROPERTIES } from './stated';

export interface PropertyMatch {
  renamed: Record<string, string>;
  /** Terraform's paths that no property stands for, without those below them. */
  unreached: string[];
}

export function matchProperties(resource: Resource, { type, paths }: KnownType): PropertyMatch {
  const match: PropertyMatch = { renamed: {}, unreached: [] };
  const stated = own(STATED_PROPERTIES, type) ?? {};

  function visit(properties: Properties, below: string[][], pulumiPrefix: string, terraformPrefix: string): void {
    const byName = groupBy(below, ([name = '']) => name);
    const plainName = propertyMatcher([...byName.keys()]);
    const all = [...properties.keys()];
    const spare = all.filter((property) => plainName(property) === undefined);
    const missing = [...byName.keys()].filter((name) => !all.some((property) => plainName(property) === name));
    for (const [name, steps] of byName) {
      const plain = all.find((property) => plainName(property) === name);
      const property =
        all.find((candidate) => own(stated, pulumiPrefix + candidate) === name) ??
        plain ??
        soleRenaming(name, missing, spare, type);
      if (property === undefined) {
        match.unreached.push(terraformPrefix + name);
        continue;
      }
      if (property !== plain) match.renamed[pulumiPrefix + property] = name;
      const nested = resource.interfaces.get(properties.get(property) ?? '');
      const rest = steps.map((path) => path.slice(1)).filter((path) => path.length > 0);
      if (nested) visit(nested, rest, `${pulumiPrefix}${property}.`, `${terraformPrefix}${name}.`);
    }
  }

  const steps = paths.map((path) => path.split('.'));
  visit(resource.inputs, steps, '', '');
  return match;
}

/** The spare property that is this argument by one of Pulumi's habits, if neither has another partner. */
function soleRenaming(name: string, missing: string[], spare: string[], type: string): string | undefined {
  const [property, ...others] = spare.filter((candidate) => couldRename(candidate, name, type));
  if (property === undefined || others.length > 0) return undefined;
  return missing.filter((other) => couldRename(property, other, type)).length === 1 ? property : undefined;
}

function couldRename(property: string, name: string, type: string): boolean {
  const [ours, theirs] = [squash(property), squash(name)];
  // `name` for the `function_name` of a function.
  if (ours === 'name' && name.endsWith('_name') && squash(type).endsWith(theirs.slice(0, -'name'.length))) return true;
  // `restApi` for `rest_api_id`, where the resource itself may be passed.
  if (['id', 'name', 'arn'].some((suffix) => ours + suffix === theirs)) return true;
  // `certificateName` for the `certificate` of a certificate, since C# forbids a member called after its class.
  if (squash(type).endsWith(theirs) && snakeCase(property).replace(/_[a-z]+$/, '') === name) return true;
  return IRREGULAR_PLURALS.some(([ending, plural]) => theirs.replace(ending, plural) === ours);
}

const IRREGULAR_PLURALS: [RegExp, string][] = [
  [/is$/, 'es'],
  [/(um|on)$/, 'a'],
  [/ix$/, 'ices'],
  [/s$/, ''],
];
