/** The library, and through it the reports that a pull request gets. */
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { LONGEST_MARKDOWN } from './describe/reports/markdown';
import { withDataElement } from './input/formats/export';
import { comparePlans, openPlan, openStacks } from './index';
import { encodeSaved } from './saved/encode';
import { redact } from './saved/redact';
import { DEFAULT_SETTINGS } from './model/settings';
import { EMPTY_NOTEBOOK } from './model/notebook';
import { FIXTURES, openFixture } from './testing/fixtures';
import { kept, sketchedPlan } from './testing/sketches';

const EVERYDAY = 'reports/everyday-pull-request';
const file = (path, name = path) => ({ name, content: readFileSync(`${FIXTURES}/${path}`) });
const open = (...paths) => openPlan(paths.map((path) => file(path, path.split('/').at(-1))));
const openJson = (plan) => openPlan([{ name: 'plan.json', content: JSON.stringify(plan) }]);
const everyday = await (await open(`${EVERYDAY}/plan.json.gz`, `${EVERYDAY}/tfplan`)).analyze();

describe('the comment', () => {
  test.each(['markdown', 'text'])('as %s, it reads top down and holds every change', (format) => {
    const report = everyday[format]();
    const places = [
      'queue, with their data',
      'Destroyed or replaced (6)',
      '"ami-1812bb61"',
      'Findings (6)',
      'ignore_changes',
      '"dynamodb:*"',
      '"0.0.0.0/0"',
      'queue_urls.worker',
      'aws_sns_topic.alerts',
      'id = "/audit/shop"',
      'Changed outside the configuration',
      'Differences between the engines',
    ].map((text) => report.indexOf(text));
    expect(places).not.toContain(-1);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
  });

  test('why shows the same diff', () => {
    expect(everyday.why('module.service["api"].aws_iam_role_policy.this')).toContain('+   Action[0] = "dynamodb:*"');
  });

  test('addresses are code', () => {
    expect(everyday.markdown()).toContain('First cause: ami changed on `module.service["api"].aws_instance.this`');
  });

  test('a large plan loses the least important first, and says so', async () => {
    const report = await (await open('aws/large/plan.json.gz')).analyze();
    const markdown = report.markdown();
    expect(markdown.length).toBeLessThanOrEqual(LONGEST_MARKDOWN);
    expect(markdown).toMatch(/Findings.*Updated in place.*Outputs.*To fit a comment, this leaves out/s);
    expect(markdown).not.toContain('<summary>Order on');
    expect(report.markdown({ full: true }).match(/^@@ module\..*aws_vpc\.this @@$/gm).length).toBeGreaterThanOrEqual(
      12,
    );
  });

  test('a value cannot close its block or its cell', async () => {
    const hostile = '```\n| </details> @team \x1b[2J';
    const plan = sketchedPlan({ 'a_b.c': { before: { name: 'x' }, after: { name: hostile }, forces: ['name'] } });
    const report = await (await openJson(plan)).analyze();
    expect(report.markdown()).toContain('```` "```\\n\\| </details> @team \\u001b[2J" ````');
    expect(report.markdown()).toContain('````diff\n');
    expect(report.text() + report.markdown()).not.toContain('\x1b');
  });

  test('an export gives the same changes', async () => {
    const investigation = await openFixture(EVERYDAY, ['plan.json.gz', 'tfplan']);
    const work = { settings: DEFAULT_SETTINGS, notebook: EMPTY_NOTEBOOK, view: null };
    const content = await encodeSaved(await redact(investigation, work, { dropValues: false }));
    expect((await (await openPlan([{ name: 'a.html', content }])).analyze()).changes()).toEqual(everyday.changes());
  });
});

describe('what a plan changes beside resources', () => {
  test('outputs alone, and a destroy plan', async () => {
    const outputs = await (await open('reports/outputs-only/plan.json')).analyze();
    expect(outputs.headline).toBe('This plan changes 1 output, and no resource.');
    expect(outputs.changes()).toMatchObject([{ kind: 'output' }]);
    const destroy = (await (await open('reports/outputs-only/destroy.json')).analyze()).text();
    expect(destroy).toContain('This plan destroys everything: 9 deletes');
    expect(destroy).not.toContain('edit');
  });

  test('an output that only its declaration marks is hidden', async () => {
    const plan = {
      ...sketchedPlan({}),
      planned_values: { outputs: { pin: { sensitive: true } } },
      output_changes: { pin: { actions: ['create'], before: null, after: 731 } },
    };
    expect((await (await openJson(plan)).analyze()).text()).toContain('+ pin = (sensitive)');
  });

  test('58 resources that were deleted outside are one line', async () => {
    const addresses = Array.from({ length: 58 }, (_, index) => `a_b.n${index}`);
    const plan = sketchedPlan(Object.fromEntries(addresses.map((address) => [address, { after: { name: address } }])));
    plan.resource_drift = addresses.map((address) => ({
      address,
      change: { actions: ['delete'], before: {}, after: null },
    }));
    const text = (await (await openJson(plan)).analyze()).text();
    expect(text).toContain('58 resources no longer exist');
    expect(text).toMatch(/Root causes\n.*57 other resources were deleted outside the configuration: 58 creates\n\n/);
  });

  test('a long integer keeps its digits, and a new index is no rename', async () => {
    const numbers = await (await open('reports/big-numbers/plan.json')).analyze();
    expect(numbers.text()).toContain('max = 9007199254740992 → 9007199254740993 # forces replacement');
    const index = await (await open('aws/dynamodb-new-local-index/plan.json')).analyze();
    expect(index.json().findings[0].message).toContain('local_secondary_index gains a block');
  });
});

describe('before against after', async () => {
  const [broken, fixed] = [await open(`${EVERYDAY}/plan.json.gz`), await open(`${EVERYDAY}/fixed-plan.json.gz`)];
  const VOLUME = 'module.service["api"].aws_ebs_volume.data';

  test('a fix resolves its finding, and what remains trips no gate', async () => {
    const report = await comparePlans(broken, fixed);
    expect(report.json()).toMatchObject({
      resolved: [{ kind: 'data-loss', addresses: [VOLUME] }],
      new: [],
      actions: [{ address: VOLUME, engines: { opentofu: { before: 'replace', after: 'none' } } }],
    });
    expect(report.json().remaining).toHaveLength(5);
    expect(report.failsOn(['low', 'destroy'])).toBe(false);
  });

  test('a finding that spreads to another resource is new, there only', async () => {
    const report = await comparePlans(fixed, broken);
    expect(report.json().new.map(({ kind }) => kind)).toEqual(['data-loss', 'outage']);
    expect([report.failsOn(['high']), report.failsOn(['destroy'])]).toEqual([true, true]);
    expect(report.failsOn(['low', 'destroy'], { accept: [VOLUME] })).toBe(false);
  });

  test.each([{ errored: true }, { complete: false }])(
    'a plan with %j resolves nothing that it leaves out',
    async (flags) => {
      const whole = JSON.parse(gunzipSync(file(`${EVERYDAY}/plan.json.gz`).content));
      const report = await comparePlans(
        broken,
        await openJson({ ...whole, resource_changes: whole.resource_changes.slice(0, 1), ...flags }),
      );
      expect(report.json()).toMatchObject({
        resolved: [],
        actions: [],
        warnings: expect.arrayContaining([expect.stringContaining('only part')]),
      });
    },
  );
});

describe('many stacks', () => {
  const LOSS = 'reports/table-and-key-deleted';
  const quiet = (name) => ({ name, content: JSON.stringify(sketchedPlan({ 'a_b.c': kept({}) })) });

  test.each([
    ['side by side', (unit) => [`out/${unit}/tfplan.json`, `out/${unit}/tfplan.tfplan`]],
    ['in two trees', (unit) => [`ci/json/${unit}/tfplan.json`, `ci/binary/${unit}/tfplan.tfplan`]],
    ['in Terragrunt’s cache', (unit) => [`live/${unit}/plan.json`, `live/${unit}/.terragrunt-cache/x/y/tfplan`]],
    ['in one folder', (unit) => [`plans/${unit}.json`, `plans/${unit}.tfplan`]],
  ])('each plan gets its own files: %s', async (_, pathsOf) => {
    const [[data, dataBinary], [app, appBinary]] = [pathsOf('data'), pathsOf('app')];
    const stacks = await openStacks([
      file(`${LOSS}/plan.json`, data),
      file(`${EVERYDAY}/tfplan`, appBinary),
      file(`${EVERYDAY}/plan.json.gz`, app),
      file(`${LOSS}/tfplan`, dataBinary),
    ]);
    const { stacks: listed } = (await stacks.analyze()).json();
    expect(listed).toMatchObject([
      { name: expect.stringMatching(/^app/), report: { warnings: [], uncertainties: everyday.json().uncertainties } },
      { name: expect.stringMatching(/^data/), report: { warnings: [] } },
    ]);
  });

  test('the worst leads, and an address can be accepted in one stack', async () => {
    const files = [
      quiet('o/a/plan.json'),
      file(`${LOSS}/plan.json`, 'o/y/plan.json'),
      file(`${LOSS}/plan.json`, 'o/z/plan.json'),
    ];
    const report = await (await openStacks(files)).analyze();
    expect(report.headline).toMatch(/^In y: Both engines destroy .* 1 other stack has high findings too\.$/);
    const both = ['aws_kms_key.data', 'aws_dynamodb_table.ledger'];
    expect(report.failsOn(['high'], { accept: both })).toBe(false);
    expect(report.failsOn(['high'], { accept: both.map((address) => `y:${address}`) })).toBe(true);
    expect(() => report.failsOn(['high'], { accept: ['a:aws_kms_key.data'] })).toThrow('is not a resource in any');
  });

  test.each([
    ['is empty', [{ name: 'o/b/plan.json', content: '' }]],
    ['has no JSON', [file(`${LOSS}/tfplan`, 'o/b/tfplan'), file(`${LOSS}/tfplan`, 'o/a/tfplan')]],
  ])('a stack whose plan %s leads, and fails any gate', async (_, files) => {
    const report = await (await openStacks([quiet('o/a/plan.json'), ...files])).analyze();
    expect(report.json().stacks).toMatchObject([{ name: 'b', severity: 'unread' }, { name: 'a' }]);
    expect(report.failsOn(['cycle'])).toBe(true);
  });

  test('the copy of a plan in Terragrunt’s cache is no second stack', async () => {
    const stacks = await openStacks([quiet('app/plan.json'), quiet('app/.terragrunt-cache/x/y/plan.json')]);
    expect([...stacks.plans.keys()]).toEqual(['app/plan.json']);
  });

  test('forty stacks fit one comment', async () => {
    const files = Array.from({ length: 40 }, (_, index) => file(`${LOSS}/plan.json`, `o/s${index}/plan.json`));
    const markdown = (await (await openStacks(files)).analyze()).markdown();
    expect(markdown.length).toBeLessThanOrEqual(LONGEST_MARKDOWN);
    expect(markdown.match(/^\| `s\d+`/gm)).toHaveLength(40);
    expect(markdown.match(/<details>/g)).toHaveLength(markdown.match(/<\/details>/g).length);
  });
});

describe('what cannot be used is named', () => {
  test('a wrong type of content, and an unknown option', async () => {
    await expect(openPlan([{ name: 'plan.json', content: new ArrayBuffer(8) }])).rejects.toThrow(
      'plan.json has content of the type ArrayBuffer',
    );
    const plan = await open('reports/big-numbers/plan.json');
    await expect(plan.analyze({ createfirst: [] })).rejects.toThrow(
      'createfirst is not an option. Did you mean createFirst?',
    );
    await expect(plan.audit({ destroy: [] })).rejects.toThrow('Did you mean destroys?');
    expect(() => everyday.failsOn(['hihg'])).toThrow('is not a condition');
  });

  test('an export that is cut short, before or inside its data', async () => {
    const page = withDataElement(
      readFileSync('index.html', 'utf8'),
      readFileSync(`${FIXTURES}/saved/format-1/log-alone.html`, 'utf8'),
    );
    for (const end of [page.indexOf('planwalk-data') - 40, page.indexOf('planwalk-data') + 200])
      await expect(openPlan([{ name: 'a.html', content: page.slice(0, end) }])).rejects.toThrow(
        /Planwalk export.* cut short/,
      );
  });
});

test('editing what a report gives changes no later one', async () => {
  const wreck = (value) => {
    for (const [key, item] of Object.entries(value)) {
      if (item && typeof item === 'object') wreck(item);
      else value[key] = 'edited';
    }
    if (Array.isArray(value)) value.push('added');
  };
  const plan = await open(`${EVERYDAY}/plan.json.gz`);
  const stacks = await openStacks([file(`${EVERYDAY}/plan.json.gz`)]);
  const [report, ...others] = await Promise.all([
    plan.analyze(),
    plan.audit(),
    comparePlans(plan, plan),
    stacks.analyze(),
  ]);
  const results = () => [report.changes(), ...[report, ...others].map((one) => one.json())];
  const before = JSON.stringify(results());
  wreck(results());
  expect(JSON.stringify(results())).toBe(before);
});
