import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { hclWasm } from '../../../cli/hcl-wasm';
import { readFiles } from '../read';

const read = (files) =>
  readFiles(
    Object.entries(files).map(([name, content]) => ({ name, bytes: Buffer.from(content) })),
    { hclWasm },
  );

async function rootOf(files) {
  const [{ sources }] = await read(typeof files === 'string' ? { 'main.tf': files } : files);
  expect(sources.warnings).toEqual([]);
  return sources.configuration.get('');
}

/** `a.b[0]:id` is the attribute id of the first instance of a.b. */
function written({ kind, name, selector, path }) {
  const index =
    selector === undefined ? '' : `[${typeof selector === 'object' ? JSON.stringify(selector.literal) : selector}]`;
  return `${kind === 'resource' ? '' : `${kind} `}${name}${index}${path.length ? `:${path.join('.')}` : ''}`;
}
const all = (references) => references.map(written).join(', ');
const places = (reads) =>
  reads.map(({ at, blockDepth, references }) => `${at.join('.')}/${blockDepth} ${all(references)}`.trim());

describe('references', () => {
  it.each([
    ['a.b.id', 'a.b:id'],
    ['resource.a.b.id', 'a.b:id'],
    ['data.a.b[0].c[1].d', 'data.a.b[0]:c'],
    ['ephemeral.a.b.token', 'ephemeral.a.b:token'],
    ['a.b.0.id', 'a.b[0]:id'],
    ['a.b["x\\"\\u00e9$${"].id', 'a.b["x\\"é${"]:id'],
    ['a.b[count.index].id', 'a.b'],
    ['a.b[-1].id', 'a.b'],
    ['a.b[*].id', 'a.b'],
    ['a.b.list[c.d.index]', 'a.b:list, c.d:index'],
    ['module.m[0].out.id', 'module m[0]:out.id'],
    ['module.m[each.key].out', 'module m'],
    ['"${path.module}/${terraform.workspace}/${self.id}/${each.key}/${each.value}"', ''],
    [
      '!var.on && a.b.x + c.d.y > -e.f.z ? local.l.m : g.h[0].i',
      'variable on, a.b:x, c.d:y, e.f:z, local l:m, g.h[0]:i',
    ],
    ['provider::x::f(a.b.id, c.d...)', 'a.b:id, c.d'],
    ['jsonencode({ key = a.b.id, (c.d.name) = 1 })', 'a.b:id, c.d:name'],
    ['{ for k, t in values(a.b) : k => t.id... if t.on }', 'a.b'],
    ['concat([for a in c.d : a.id], a.b.ids)', 'c.d, a.b:ids'],
    ['"%{for t in a.b}${t.id}%{endfor}%{if c.d.on}${e.f.x}%{else}${g.h.y}%{endif}"', 'a.b, c.d:on, e.f:x, g.h:y'],
    ['<<-END\n  é 😀 ${a.b.id} $${c.d.id}\n  %{ for t in e.f ~}${t.x}%{ endfor }\n  END', 'a.b:id, e.f'],
    ['[ # c.d.id\n a.b /* no */ .id,\n]', 'a.b:id'],
  ])('%s', async (expression, expected) => {
    const { locals } = await rootOf(`locals {\n  x = ${expression}\n}\n`);
    expect(all(locals[0].references)).toBe(expected);
  });
});

const RESOURCE = `
resource "t" "r" {
  provider   = t.other
  count      = length(var.zones)
  depends_on = [a.first, module.m]
  source     = "kept"
  tags       = { Name = a.b.name, "Env" = "x", (var.key) = 1 }
  rules      = [{ to = a.b.id }, c.d.rule]
  link {
    target = a.b.id
    inner {}
  }
  dynamic "rule" {
    for_each = e.f
    iterator = it
    content {
      port = it.value.port
      name = it.key
    }
  }
  dynamic "flag" {
    for_each = g.h.on ? [1] : []
    content { value = flag.value }
  }
  lifecycle {
    create_before_destroy = true
    ignore_changes        = [tags["Name"], link[0].target, source]
    replace_triggered_by  = [a.b[count.index].id, c.d]
    precondition {
      condition     = i.j.ok
      error_message = "No."
    }
  }
  connection { host = k.l.ip }
  provisioner "local-exec" { command = m.n.id }
  provisioner "local-exec" {
    when    = destroy
    command = o.p.id
  }
}
`;

describe('blocks', () => {
  it.each([
    ['LF', RESOURCE],
    ['CRLF', RESOURCE.replaceAll('\n', '\r\n')],
  ])('places each read of a resource (%s)', async (_, text) => {
    const [resource] = (await rootOf(text)).resources;
    expect(places(resource.arguments)).toEqual([
      'source/0',
      'tags/0 a.b:name, variable key',
      'rules/0 a.b:id, c.d:rule',
      'link.target/1 a.b:id',
      'link.inner/2',
      'rule/1 e.f',
      'rule.port/1',
      'rule.name/1',
      'flag/1 g.h:on',
      'flag.value/1',
    ]);
    expect([resource.repetition.kind, all(resource.repetition.references)]).toEqual(['count', 'variable zones']);
    expect(all(resource.dependsOn)).toBe('a.first, module m');
    expect(all(resource.provisioning)).toBe('m.n:id, k.l:ip');
    const { triggers, conditions, ...flags } = resource.lifecycle;
    expect([all(triggers), all(conditions)]).toEqual(['a.b, c.d', 'i.j:ok']);
    expect(flags).toEqual({
      createBeforeDestroy: true,
      preventDestroy: false,
      ignoreChanges: ['tags.Name', 'link.target', 'source'],
    });
  });

  it('reads calls, outputs, variables and checks', async () => {
    const main = `
      module "m" {
        source    = "./m"
        providers = { t = t.other }
        input     = a.b.id
        lifecycle { enabled = var.on }
      }
      output "o" {
        value      = { id = a.b.id }
        depends_on = [c.d]
      }
      variable "v" {
        type = list(object({ a = string }))
        validation { condition = var.v != var.w }
      }
      check "c" {
        data "t" "d" { url = a.b.url }
      }`;
    const { calls, outputs, variables, resources } = await rootOf({ 'x/main.tf': main, 'x/m/empty.tf': '' });
    expect(calls).toMatchObject([{ name: 'm', source: './m', repetition: { kind: 'enabled' } }]);
    expect(places(calls[0].arguments)).toEqual(['input/0 a.b:id']);
    expect([all(outputs[0].references), all(outputs[0].waits)]).toEqual(['a.b:id', 'c.d']);
    expect(all(variables[0].waits)).toBe('variable w');
    expect(resources).toMatchObject([{ name: 'data.t.d', inCheck: true }]);
  });

  it('reads JSON syntax', async () => {
    const resource = {
      '//': 'a comment',
      for_each: '${var.m}',
      depends_on: ['a.first'],
      parent: '${a.b[each.key].id}',
      plain: 'c.d.id',
      dynamic: { rule: { for_each: '${e.f}', content: { port: 'p${rule.value.port}' } } },
      lifecycle: [{ prevent_destroy: true, ignore_changes: 'all', replace_triggered_by: ['a.b.id'] }],
    };
    const [found] = (await rootOf({ 'main.tf.json': JSON.stringify({ resource: { t: { r: resource } } }) })).resources;
    expect(places(found.arguments)).toEqual(['parent/0 a.b', 'plain/0', 'rule/1 e.f', 'rule.port/1']);
    expect([all(found.dependsOn), all(found.lifecycle.triggers)]).toEqual(['a.first', 'a.b:id']);
    expect(found.lifecycle).toMatchObject({ preventDestroy: true, ignoreChanges: 'all' });
  });
});

describe('folders', () => {
  const block = (name, body = '') => `resource "t" "${name}" {\n${body}\n}\n`;
  const call = (name, source) => `module "${name}" { source = "${source}" }\n`;

  it('applies override files, and lets .tofu stand in for .tf', async () => {
    const { resources, locals } = await rootOf({
      'a_override.tf': `${block('r', 'x = c.d.id\nlink { z = 1 }\nlifecycle { prevent_destroy = true }')}locals { l = e.f.id }`,
      'main.tf': `${block('r', 'x = a.b.id\ny = 1\nlink { w = 1 }\nlifecycle { create_before_destroy = true }')}locals { l = 1 }`,
      'other.tf': block('terraform_only'),
      'other.tofu': block('tofu_only'),
    });
    expect(resources.map(({ name }) => name)).toEqual(['t.r', 't.tofu_only']);
    expect(places(resources[0].arguments)).toEqual(['x/0 c.d:id', 'y/0', 'link.z/1']);
    expect(resources[0].lifecycle).toMatchObject({ createBeforeDestroy: true, preventDestroy: true });
    expect(all(locals[0].references)).toBe('e.f:id');
  });

  it('follows local and installed modules, and skips all else', async () => {
    const documents = await read({
      'repo/live/main.tf': call('net', '../modules/net') + call('far', 'acme/far/aws') + call('gone', 'acme/gone/aws'),
      'repo/modules/net/main.tf': block('net') + call('again', './'),
      'repo/live/.terraform/modules/modules.json': '{"Modules": [{"Key": "far", "Dir": ".terraform/modules/far"}]}',
      'repo/live/.terraform/modules/far/main.tf': call('sub', './sub'),
      'repo/live/.terraform/modules/far/sub/main.tf': block('sub'),
      'repo/live/.terraform/modules/far/examples/main.tf': block('example'),
      'repo/live/.terraform/terraform.tfstate': '{"version": 3, "serial": 1, "modules": []}',
      'repo/package.json': '{"name": "x"}',
      'repo/README.md': '# Hello',
    });
    expect(documents.map(({ name }) => name)).toEqual(['repo/live/']);
    const { configuration, warnings } = documents[0].sources;
    expect([...configuration.keys()]).toEqual(['', 'module.net', 'module.far', 'module.far.module.sub']);
    expect(warnings).toEqual([expect.stringContaining('module.gone, module.net.module.again are not among')]);
  });

  it.each([
    [`${block('fine')}resource "t" "x" {\n  a = = 1\n}\n`, /bad\.tf is not valid HCL near line 5/],
    [`locals {\n x = ${'['.repeat(5000)}${']'.repeat(5000)}\n}`, /bad\.tf is nested too deeply/],
  ])('loses only the file that will not parse (%#)', async (text, warning) => {
    const [{ sources }] = await read({ 'bad.tf': text, 'good.tf': block('good') });
    expect(sources.configuration.get('').resources.map(({ name }) => name)).toEqual(['t.good']);
    expect(sources.warnings).toEqual([expect.stringMatching(warning)]);
  });

  it('finds in a binary plan what its folder holds', async () => {
    const files = Object.fromEntries(
      ['tfplan', 'main.tf'].map((name) => [name, readFileSync(`fixtures/local/odd-keys/${name}`)]),
    );
    const [binary, folder] = await read(files);
    expect(folder.sources).toMatchObject(binary.sources);
    expect(binary.sources.configuration.get('').resources).toHaveLength(2);
  });
});
