import { expect, test } from 'vitest';
import { at } from '../../base/collections';
import { factsOf, replaced, unchanged, type DetailedSketch } from '../../testing/model-facts';
import { caveatsOf } from './caveats';
import { profileOf } from './profiles';

async function rejected(sketch: DetailedSketch, hcl?: string, engine: 'pulumi-hcl' | 'pulumi-native' = 'pulumi-hcl') {
  const { model } = await factsOf({ 'a.x': sketch }, { hcl });
  return caveatsOf(model, profileOf(engine), new Map()).map(
    ({ kind, blocks = [] }) => `${kind} ${blocks.map((id) => at(model.blocks, id).address)}`,
  );
}

const withLifecycle = (body: string): string => `resource "a" "x" {\n lifecycle {\n ${body}\n }\n}\n`;

test.each([
  ['enabled a.x', withLifecycle('enabled = true')],
  ['keeps-old a.x', withLifecycle('destroy = false')],
  ['enabled module.m', `${withLifecycle('')}module "m" {\n source = "./m"\n lifecycle { enabled = false }\n}`],
  ['actions action.a.run', `${withLifecycle('')}action "a" "run" {}`],
])('the sources show "%s" though nothing changes', async (expected, hcl) => {
  expect(await rejected(unchanged('x'), hcl)).toEqual([expected]);
  expect(await rejected(unchanged('x'), hcl, 'pulumi-native')).toEqual([]);
});

test('plan JSON shows them by their effects', async () => {
  expect(await rejected(replaced('x', { change: { actions: ['forget', 'create'] } }))).toEqual(['keeps-old a.x']);
  const disabled = { before: {}, entry: { action_reason: 'delete_because_enabled_false' } };
  expect(await rejected(disabled)).toEqual(['enabled a.x']);
});
