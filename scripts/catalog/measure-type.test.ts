import { isDeepStrictEqual } from 'node:util';
import { describe, expect, it } from 'vitest';
import { formatCatalog, toFacts, type TypeFacts } from './catalog-file';
import { measureType } from './measure-type';
import type { WireAttribute, WireBlock } from './plugin/protocol';
import { readFields } from './schema';
import { isUnknown, type Value, type ValueObject } from './values';

const attribute = (name: string, type = 'string', required = false): WireAttribute => ({
  name,
  type: new TextEncoder().encode(JSON.stringify(type)),
  required,
  optional: !required,
  computed: false,
  writeOnly: false,
});

const SCHEMA: WireBlock = {
  attributes: [
    attribute('name', 'string', true),
    attribute('script'),
    attribute('size', 'number'),
    attribute('strict', 'bool'),
    attribute('zone'),
  ],
  blocks: [
    {
      name: 'disk',
      nesting: 2,
      minItems: 0,
      block: { attributes: [attribute('key'), attribute('label')], blocks: [] },
    },
  ],
};

type Rule = (changed: (name: string) => boolean, prior: ValueObject, next: ValueObject) => string[] | string;

/** Measures a pretend resource type whose rule returns the replacing paths, or an error. */
async function factsOf(rule: Rule): Promise<TypeFacts | undefined> {
  const result = await measureType({
    fields: readFields(SCHEMA),
    validate: async () => [],
    async plan(prior, planned) {
      const answer = rule(
        (name) => !!prior && !isDeepStrictEqual(prior[name], planned[name]),
        prior ?? planned,
        planned,
      );
      return typeof answer === 'string' ? { error: answer } : { planned, replacePaths: answer, cloudRequests: 0 };
    },
  });
  return 'error' in result ? undefined : toFacts(result);
}

describe('measureType', () => {
  it('lists the arguments that always force', async () => {
    expect(await factsOf((changed) => ['name', 'zone'].filter(changed))).toEqual({
      forcesReplacement: ['name', 'zone'],
    });
  });

  it('leaves undecided an argument that forces only under a switch', async () => {
    const facts = await factsOf((changed, _, next) => (next.strict === true ? ['script'].filter(changed) : []));
    expect(facts).toEqual({ forcesReplacement: [], undecided: ['script'] });
  });

  it('leaves undecided a number that forces only when it shrinks', async () => {
    const sizeOf = ({ size }: ValueObject): number => (typeof size === 'number' ? size : 0);
    const facts = await factsOf((_, prior, next) => (sizeOf(next) < sizeOf(prior) ? ['size'] : []));
    expect(facts).toEqual({ forcesReplacement: [], undecided: ['size'] });
  });

  it('does not blame an argument for being unknown together with another', async () => {
    const facts = await factsOf((changed) => (changed('script') && changed('zone') ? ['zone'] : []));
    expect(facts?.forcesReplacement).toEqual([]);
  });

  it('measures arguments that exclude each other', async () => {
    const facts = await factsOf((changed, _, next) =>
      next.script !== null && next.zone !== null ? 'only one of them' : ['script', 'zone'].filter(changed),
    );
    expect(facts).toEqual({ forcesReplacement: ['script', 'zone'] });
  });

  it('lists a forcing argument inside a block, but not the block', async () => {
    const keyOf = ({ disk = null }: ValueObject): Value =>
      isUnknown(disk) ? disk : ((disk as ValueObject[])[0]?.key ?? null);
    const facts = await factsOf((_, prior, next) => (keyOf(prior) === keyOf(next) ? [] : ['disk.key']));
    expect(facts).toEqual({ forcesReplacement: ['disk.key'], blocks: ['disk'] });
  });

  it('leaves undecided an argument that the provider always refuses', async () => {
    const facts = await factsOf((_changed, _prior, next) => (next.zone === null ? [] : 'no such place'));
    expect(facts).toEqual({ forcesReplacement: [], undecided: ['zone'] });
  });

  it('leaves out a type that is replaced without any edit', async () => {
    expect(await factsOf(() => ['name'])).toBeUndefined();
  });
});

it('writes one type on each line, in order', () => {
  const types = { x_b: { forcesReplacement: [] }, x_a: { forcesReplacement: ['name'] } };
  const catalog = { provider: 'x', version: '1.0.0', typesInProvider: 2, types };
  const text = formatCatalog(catalog);
  expect(JSON.parse(text)).toEqual(catalog);
  expect(text.split('\n').slice(1, 3)).toEqual([
    '"x_a":{"forcesReplacement":["name"]},',
    '"x_b":{"forcesReplacement":[]}',
  ]);
});
