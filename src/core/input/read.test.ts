import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { hclWasm } from '../../cli/hcl-wasm';
import { chooseDocuments } from './choose';
import { InputError, SeveralPlansError } from './errors';
import { LIMITS } from './limits';
import { readFiles } from './read';

const founding = (name) => readFileSync(`fixtures/runs/same-value-cbd/${name}`);
const odd = (name) => readFileSync(`fixtures/local/odd-keys/${name}`);
const read = (files) =>
  readFiles(
    Object.entries(files).map(([name, content]) => ({ name, bytes: Buffer.from(content) })),
    { hclWasm },
  );
const open = async (files) => chooseDocuments(await read(files));

const plan = JSON.parse(odd('plan.json'));
const compact = JSON.stringify(plan);
const pretty = JSON.stringify(plan, null, 2);

describe('recognising a file', () => {
  it.each([
    ['plan.json', 'plan'],
    ['tfplan', 'binary-plan'],
    ['graph.dot', 'graph'],
    ['after-state.json', 'state'],
    ['pulumi-state.json', 'pulumi-state'],
    ['apply.jsonl', 'apply-log'],
    ['../catalog.json', 'catalog'],
  ])('knows %s without its name', async (name, kind) => {
    expect(await read({ x: founding(name) })).toMatchObject([{ kind }]);
  });

  it('takes plans that are named like sources', async () => {
    const documents = await read({ 'plan.tf.json': compact, 'plan.tf': odd('tfplan') });
    expect(documents.map(({ kind }) => kind)).toEqual(['plan', 'binary-plan']);
  });

  it('takes pasted HCL as sources', async () => {
    expect(await read({ pasted: odd('main.tf') })).toMatchObject([{ kind: 'sources' }]);
  });

  it('takes trimmed plans, and treats null as absent', async () => {
    const [document] = await read({ x: '{"resource_changes": null, "action_invocations": []}' });
    expect(document.plan).toEqual({ action_invocations: [] });
  });

  it("reads a Pulumi backend's checkpoint as an export", async () => {
    const { deployment } = JSON.parse(founding('pulumi-state.json'));
    const checkpoint = JSON.stringify({ version: 3, checkpoint: { stack: 'dev', latest: deployment } });
    expect(await read({ x: checkpoint })).toEqual(await read({ x: founding('pulumi-state.json') }));
  });

  it('asks for no WebAssembly unless there are sources', async () => {
    const documents = await readFiles([{ name: 'x', bytes: odd('plan.json') }], {
      hclWasm: () => expect.unreachable(),
    });
    expect(documents).toHaveLength(1);
  });
});

describe('a plan as people have it', () => {
  const half = compact.length >> 1;
  it.each(
    Object.entries({
      'with a byte-order mark': `\ufeff${compact}`,
      'in UTF-16': Buffer.from(`\ufeff${compact}\r\n`, 'utf16le'),
      'in big-endian UTF-16': Buffer.from(`\ufeff${compact}`, 'utf16le').swap16(),
      'pretty-printed with CRLF': pretty.replaceAll('\n', '\r\n'),
      gzipped: gzipSync(compact),
      'gzipped in two members': Buffer.concat([
        gzipSync(compact.slice(0, half + 9)),
        gzipSync(compact.slice(half + 9)),
      ]),
      'in a zipped CI artifact': zipSync({ 'out/plan.json': Buffer.from(compact), 'README.md': Buffer.from('hello') }),
      'from the setup-terraform wrapper': `[command]/home/runner/terraform-bin show -json tfplan\n${compact}\n::debug::Terraform exited with code 0.\n::debug::stdout: ${compact}%0A\n::set-output name=stdout::${compact}%0A\n`,
      'from Terragrunt': `{"level":"info","msg":"Downloading"}\n12:00:01.5 \x1b[32mINFO\x1b[0m {"unbalanced\n12:00:02.1 STDOUT tofu: ${compact}\ndone {}\n`,
      'in a timed CI log': `Run tofu show\n${pretty}\nPost job`.replace(/^/gm, '2026-01-02T03:04:05.6789012Z '),
      'coloured by jq': pretty.replace(/^( *)("\w+")/gm, '$1\x1b[34;1m$2\x1b[0m'),
    }),
  )('reads the same %s', async (_, content) => {
    const documents = await open({ anything: content });
    expect(documents.map((document) => document.plan)).toEqual([plan]);
  });
});

describe('bad input', () => {
  it.each([
    ['', /is empty.*tofu show -json/],
    ['hello', /is not JSON.*tofu show -json/],
    ['{"name": "x"}', /is JSON, but not a plan/],
    ['[1, 2]', /is JSON, but not a plan/],
    [compact.slice(0, -200), /is JSON that is cut short/],
    [pretty.slice(0, -200), /is JSON that is cut short/],
    [pretty.replace('"planned_values"', '<<<<<<< HEAD\n"planned_values"'), /syntax error at or before line 12\b/],
    [odd('state.json'), /is a state.*tofu plan -out/],
    [odd('raw-state.json'), /is a state.*tofu plan -out/],
    [odd('plan-stream.jsonl'), /`plan -json`.*tofu show -json/],
    [odd('plan.txt'), /printed for people.*tofu show -json/],
    [odd('tfplan'), /is a binary plan.*tofu show -json/],
    [odd('tfplan').subarray(0, 900), /binary plan or zip file that is damaged or cut short/],
    [odd('encrypted-tfplan'), /is an encrypted OpenTofu plan/],
    [odd('configuration.dot'), /made without `-plan`/],
    ['digraph G {\n  rankdir = "RL";\n  "a.b" -> "a.c";\n}\n', /made without `-plan`/],
    [odd('graph.dot').subarray(0, 900), /is a graph that is cut short/],
    [gzipSync(compact).subarray(0, 900), /gzip file that is damaged or cut short/],
    [zipSync({ 'a.png': Buffer.from('x') }), /zip file that holds no plan/],
    [
      '{"resource_changes": [{"address": "a.b", "change": {}}]}',
      /resource_changes\[0\]\.change\.actions should be a list/,
    ],
    ['{"a_b": {"forcesReplacement": [], "derivedfrom": {}}}', /a_b\.derivedfrom should be one of/],
  ])('names the file and the cause (%#)', async (content, message) => {
    const error = await open({ 'my file': content }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/^my file /);
    expect(error.message).toMatch(message);
  });
});

describe('several plans', () => {
  it('asks which to open, and keeps the other files', async () => {
    const documents = await read({ one: compact, two: founding('plan.json'), state: odd('state.json') });
    expect(() => chooseDocuments(documents)).toThrow(new SeveralPlansError(['one', 'two']));
    expect(chooseDocuments(documents, 'two').map(({ name }) => name)).toEqual(['two', 'state']);
  });

  it('tells apart those of one stream', async () => {
    await expect(open({ all: `${compact}\n${founding('plan.json')}` })).rejects.toMatchObject({
      names: ['all (plan 1)', 'all (plan 2)'],
    });
  });

  it('prefers one given singly to those that lie in a folder', async () => {
    const documents = await open({ 'infra/old-plan.json': founding('plan.json'), 'new.json': compact });
    expect(documents.map(({ name }) => name)).toEqual(['new.json']);
  });
});

describe('a folder with several root modules', () => {
  it('keeps the one that fits the plan', async () => {
    const documents = await open({
      plan: compact,
      'x/dns/main.tf': 'resource "a" "b" {}',
      'x/web/main.tf': odd('main.tf'),
    });
    expect(documents).toMatchObject([{ kind: 'plan' }, { name: 'x/web/', sources: { warnings: [] } }]);
  });

  it('says so when another fits as well', async () => {
    const [, { sources }] = await open({
      plan: compact,
      'x/dev/main.tf': odd('main.tf'),
      'x/prod/main.tf': odd('main.tf'),
    });
    expect(sources.warnings).toEqual([expect.stringMatching(/x\/prod\/ fits the plan as well as x\/dev\//)]);
  });
});

describe('states', () => {
  it('reads a raw state as `show -json` gives it', async () => {
    const [raw, shown] = await read({ raw: odd('raw-state.json'), shown: odd('state.json') });
    const essentials = ({ objects }) => Object.fromEntries(objects.map((each) => [each.address, each.values]));
    expect(essentials(raw)).toEqual(essentials(shown));
    expect(raw.objects).toHaveLength(10);
    expect(raw.objects[0]).toMatchObject({
      createBeforeDestroy: true,
      sensitive: { input: { secret: true, list: [false, true] } },
    });
  });
});

describe('graphs', () => {
  it('names nodes as the plan names its changes', async () => {
    const [{ edges }] = await read({ graph: odd('graph.dot') });
    expect(edges.flat()).toEqual(expect.arrayContaining(plan.resource_changes.map(({ address }) => address)));
  });
});

describe('limits', () => {
  it('refuses a file that is too large without looking at it', async () => {
    const files = [{ name: 'huge', bytes: { length: LIMITS.fileBytes + 1 } }];
    await expect(readFiles(files, { hclWasm })).rejects.toThrow(/huge is larger than 400 MB/);
  });

  it('refuses a gzip bomb', async () => {
    const member = gzipSync(Buffer.alloc(10_000_000));
    await expect(read({ bomb: Buffer.concat(Array(500).fill(member)) })).rejects.toThrow(/unpacks to more than 400 MB/);
  });

  it.each([
    [500_000_000, /unpacks to more than 400 MB/],
    [10, /damaged/],
  ])('refuses a zip entry that claims %d bytes and has another size', async (claimed, message) => {
    const zip = Buffer.from(zipSync({ 'plan.json': Buffer.alloc(1_000_000) }, { level: claimed > 10 ? 0 : 9 }));
    zip.writeUInt32LE(claimed, zip.indexOf('PK\x01\x02') + 24);
    await expect(read({ bomb: zip })).rejects.toThrow(message);
  });

  it.each([300, 5_000_000])('refuses nesting %d levels deep', async (depth) => {
    const text = `{"resource_changes": [], "a": ${'['.repeat(depth)}${']'.repeat(depth)}}`;
    await expect(read({ deep: text })).rejects.toThrow(/nested more than 256 levels/);
  });

  it('refuses too many resources', async () => {
    const text = JSON.stringify({ resource_changes: Array(LIMITS.resources + 1).fill({}) });
    await expect(read({ many: text })).rejects.toThrow(/has 200,001 resources/);
  });

  it('refuses a huge plan before parsing it, and counts only its resources', async () => {
    const many = `[${'{"a":[[]]},'.repeat(1_500_000)}`;
    await expect(read({ many: `{"resource_changes":${many}` })).rejects.toThrow(/more than 200,000 resources/);
    await expect(read({ many: `{"resource_changes":[],"other":${many}` })).rejects.toThrow(/cut short/);
  });
});

describe('a plan with an odd field', () => {
  const withField = (change) => read({ 'plan.json': JSON.stringify({ ...plan, ...change }) });

  it('loses only that field, with a warning', async () => {
    const [document] = await withField({ resource_drift: [{ change: { actions: ['update'] } }] });
    expect(document.plan.resource_changes).toEqual(plan.resource_changes);
    expect(document.warnings).toEqual([expect.stringMatching(/without resource_drift, where .*address should be/)]);
  });

  it('is refused if going on could show a secret', async () => {
    const configuration = { root_module: { variables: { token: { sensitive: 'yes' } } } };
    await expect(withField({ configuration })).rejects.toThrow(/sensitive should be true or false/);
  });
});

it.each([(line) => `10:00:${line % 60}  `, () => '[apply] STDOUT tofu: '])(
  'reads an indented plan with a prefix on every line',
  async (prefix) => {
    const lines = ['Started by timer', ...JSON.stringify(plan, null, 2).split('\n'), 'Finished'];
    const [document] = await read({ log: lines.map((text, line) => prefix(line) + text).join('\r\n') });
    expect(document.plan.resource_changes).toEqual(plan.resource_changes);
  },
);
