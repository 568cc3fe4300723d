import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { analyze } from '../describe/analysis';
import { DEFAULT_SETTINGS } from '../model/settings';
import { openFixture } from '../testing/fixtures';
import { nextPlanAfter } from './next-plan';

async function predicted(folder, files) {
  const { model } = await openFixture(folder, files);
  const { changes, lostTriggers } = nextPlanAfter(model, analyze(model, DEFAULT_SETTINGS).consequences.opentofu);
  const addressOf = (id) => model.instances[id].address;
  return {
    changes: changes.map(({ instance, action }) => `${action} ${addressOf(instance)}`).sort(),
    lostTriggers: lostTriggers.map(addressOf),
  };
}

/** The emulator gives each Lambda function an empty `image_config`, which every plan then updates. */
function recorded(path) {
  const bytes = readFileSync(`fixtures/${path}`);
  return JSON.parse(path.endsWith('.gz') ? gunzipSync(bytes) : bytes)
    .resource_changes.filter(({ type, change }) => change.actions[0] !== 'no-op' && type !== 'aws_lambda_function')
    .map(({ address, change: { actions } }) => `${actions.length > 1 ? 'replace' : actions[0]} ${address}`)
    .sort();
}

test.each([
  ['aws/failed-apply-name-collision', ['apply.jsonl'], 'next-plan.json'],
  ['aws/failed-apply-name-collision', ['tfplan'], 'next-plan.json'],
  ['aws/literal-name-missing-edge', ['apply.jsonl'], 'next-plan.json.gz'],
  ['aws/dynamodb-new-local-index', ['apply.jsonl'], 'next-plan.json.gz'],
  ['local/retried-apply', ['tfplan', 'attempt-1.jsonl'], 'next-plan.json'],
])('the next plan after %s, from %s, is the one that OpenTofu made', async (folder, files, next) => {
  expect((await predicted(folder, ['plan.json', ...files])).changes).toEqual(recorded(`${folder}/${next}`));
});

test('a trigger that fired in a failed apply is lost', async () => {
  const { lostTriggers } = await predicted('local/retried-apply', ['plan.json', 'tfplan', 'attempt-1.jsonl']);
  expect(lostTriggers).toEqual(['terraform_data.cache']);
});
