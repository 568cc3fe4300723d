import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../describe/analysis';
import { openInvestigation } from '../../investigation';
import { DEFAULT_SETTINGS } from '../../model/settings';
import { readFiles } from '../read';

const read = (path) => readFileSync(`fixtures/reports/${path}`);

/** A log is the name of a file in the folder, or a text. */
async function story(folder, log) {
  const bytes = log.includes('\n') ? Buffer.from(log) : read(`${folder}/${log}`);
  const files = [
    { name: 'plan.json', bytes: read(`${folder}/plan.json`) },
    { name: 'log', bytes },
  ];
  const { model } = await openInvestigation(await readFiles(files, {}));
  const { consequences, replays, headline } = analyze(model, DEFAULT_SETTINGS);
  const { run, failures, tainted, missing } = consequences.opentofu;
  const names = (ids) => ids.map((id) => model.instances[id].address).sort();
  return {
    told: {
      started: run.steps.filter(({ op, start }) => op !== 'join' && start !== null).length,
      failed: failures.map(({ step }) => run.steps[step].id),
      tainted: names(tainted),
      destroyed: names(missing.destroyed),
    },
    errors: replays.opentofu?.failures.map(({ error }) => error).join('\n'),
    contradictions: replays.opentofu?.contradictions,
    warnings: model.warnings.join('\n'),
    headline: headline.sentence,
  };
}

const WHOLE = {
  started: 9,
  failed: ['create terraform_data.migrate'],
  tainted: ['terraform_data.migrate'],
  destroyed: ['terraform_data.after'],
};
const events = read('damaged-log/apply.jsonl').toString();
const text = read('damaged-log/terragrunt.log')
  .toString()
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line).msg)
  .join('');
const wrapped = (log, width) => log.replace(new RegExp(`[^\\n]{${width}}(?=[^\\n])`, 'gu'), '$&\n');

describe('a damaged log', () => {
  test.each(['apply.jsonl', 'one-line.jsonl', 'wrapped.jsonl', 'wrapped.log', 'terragrunt.log'])(
    'tells the whole story: %s',
    async (name) => {
      const { told, errors, warnings } = await story('damaged-log', name);
      expect(told).toEqual(WHOLE);
      expect(errors).toContain('migration refused for token (sensitive) sorry');
      expect(warnings.includes('joined')).toBe(/one-line|wrapped/.test(name));
    },
  );

  test.each([41, 50, 64, 72, 79, 100, 132])(
    'tells it when wrapped at %d columns, and hides the secret',
    async (width) => {
      for (const log of [events, text]) {
        const { told, errors } = await story('damaged-log', wrapped(log, width));
        expect(told).toEqual(WHOLE);
        expect(errors).not.toMatch(/SECTOKEN|klmnop/);
      }
    },
  );

  test('tells it when wrapped at spaces, or held in Terragrunt’s records of events', async () => {
    expect(
      (await story('damaged-log', text.replaceAll(': Destruction complete', ': Destruction\ncomplete'))).told,
    ).toEqual(WHOLE);
    const records = events.split('\n').map((msg) => JSON.stringify({ level: 'stdout', 'working-dir': 'app', msg }));
    expect((await story('damaged-log', records.join('\n'))).told).toEqual(WHOLE);
  });

  test('is told from the other units of a Terragrunt run', async () => {
    const mixed = text
      .split('\n')
      .flatMap((line, place) => [
        `10:00:00.000 STDOUT [app] tofu: ${line}`,
        `10:00:00.000 STDOUT [dns] tofu: dns_record.r${place}: Creating...`,
      ]);
    const { told, warnings } = await story('damaged-log', mixed.join('\n'));
    expect(told).toEqual(WHOLE);
    expect(warnings).toContain('log (dns) was set aside');
  });

  test('names the lines that are lost, and invents no failure', async () => {
    const lost = await story('damaged-log', events.replace(/(time_sleep.db: Creation complete).*/, '$1'));
    expect(lost.warnings).toContain('is damaged: line 18 could not be read');
    expect(lost.told).toEqual(WHOLE);
    expect((await story('damaged-log', text.replace(/time_sleep.db: Creation complete.*/, ''))).told).toEqual(WHOLE);
  });
});

test.each(['apply.log', 'clean.log'])('an error is found, and its secret hidden, in any box: %s', async (name) => {
  const { errors } = await story('powershell-log', name);
  expect(errors).toContain('local-exec provisioner error');
  expect(errors).not.toMatch(/horse|staple|Γ/);
});

test.each(['apply.jsonl', 'apply.txt'])(
  'a failed postcondition fails its step, and the object stays: %s',
  async (name) => {
    const { told, errors } = await story('failed-postcondition', name);
    expect(told).toMatchObject({ failed: ['create terraform_data.a'], tainted: [], destroyed: ['terraform_data.b'] });
    expect(errors).toBe('Resource postcondition failed\nnot healthy');
  },
);

test('a failed precondition fails the step that it stops, and an error of no step is still a failure', async () => {
  const log = read('failed-postcondition/apply.txt').toString();
  const stopped = log.replace('postcondition', 'precondition').replace('"terraform_data" "a"', '"terraform_data" "b"');
  expect((await story('failed-postcondition', stopped)).told.failed).toEqual(['create terraform_data.b']);
  const elsewhere = log.replace('resource "terraform_data" "a"', 'output "url"');
  expect((await story('failed-postcondition', elsewhere)).headline).toContain('failed with an error outside any step');
});

test('a provisioner that may fail taints nothing', async () => {
  expect((await story('provisioner-continues', 'apply.jsonl')).told).toMatchObject({
    failed: ['create local_file.bad'],
    tainted: [],
  });
});

test('a remote run’s wording is read, and a concise log is said to hold no steps', async () => {
  expect(await story('remote-run-log', 'hcp.txt')).toMatchObject({ told: { started: 4 }, contradictions: [] });
  expect((await story('concise-log', 'concise.txt')).warnings).toContain('holds no steps, as when `-concise` is used');
});
