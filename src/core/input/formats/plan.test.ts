import { expect, test } from 'vitest';
import { hclWasm } from '../../../cli/hcl-wasm';
import { chooseDocuments } from '../choose';
import { readFiles } from '../read';
import { toolOf } from './plan';

const from = (...hosts: string[]) => ({
  resource_changes: hosts.map((host) => ({ address: 'a.x', provider_name: `${host}/x/a`, change: { actions: [] } })),
});

test.each([
  ['Terraform', { terraform_version: '1.13.0', ...from('registry.terraform.io') }],
  ['Terraform', { configuration: { provider_config: { a: { full_name: 'registry.terraform.io/x/a' } } } }],
  ['Terraform', { terraform_version: '1.5.7' }],
  ['Terraform', { terraform_version: '1.9.0', applyable: true }],
  ['OpenTofu', { terraform_version: '1.7.0', ...from('registry.terraform.io', 'registry.opentofu.org') }],
  ['OpenTofu', { terraform_version: '1.11.5', errored: false, ...from('registry.terraform.io') }],
])('%s wrote %j', (tool, plan) => {
  expect(toolOf(plan)).toBe(tool);
});

test.each([
  [undefined, ['main.tf', 'main.tofu'], ['src/main.tofu']],
  [true, ['main.tf', 'main.tofu', 'more.tofu'], ['src/main.tf']],
  [true, ['main.tofu'], []],
])('with applyable %s, of %j only %j count', async (applyable, names, expected) => {
  const file = (name: string, text: string) => ({ name, bytes: new TextEncoder().encode(text) });
  const plan = file('plan.json', JSON.stringify({ resource_changes: [], applyable }));
  const documents = await readFiles([plan, ...names.map((name) => file(`src/${name}`, 'locals {}'))], { hclWasm });
  const chosen = chooseDocuments(documents).filter((one) => one.kind === 'sources');
  expect(chosen.map(({ sources }) => sources.texts.map(({ path }) => path))).toEqual([expected]);
});
