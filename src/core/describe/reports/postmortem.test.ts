import { expect, it } from 'vitest';
import { EMPTY_NOTEBOOK } from '../../model/notebook';
import { DEFAULT_SETTINGS } from '../../model/settings';
import { openFixture } from '../../testing/fixtures';
import { analyze } from '../analysis';
import { postmortem } from './postmortem';

const COLLISION = 'aws/failed-apply-name-collision';

async function draft(files, notebook = EMPTY_NOTEBOOK, settings = {}) {
  const { model } = await openFixture(COLLISION, files);
  return postmortem(analyze(model, { ...DEFAULT_SETTINGS, ...settings }), notebook);
}

function chapter(markdown, title) {
  return markdown.split(/^## /m).find((part) => part.startsWith(title));
}

it('tells a failed apply from its cause to its notes', async () => {
  const notes = [{ id: 'n', text: 'Paged.', moment: { seconds: 0.5 } }];
  const markdown = await draft(['plan.json', 'tfplan', 'apply.jsonl'], {
    title: 'Outage',
    summary: 'It broke.',
    notes,
  });
  expect(markdown.startsWith('# Outage\n\nIt broke.\n')).toBe(true);
  expect(chapter(markdown, 'Cause')).toContain('InvalidGroup.Duplicate');
  const timeline = chapter(markdown, 'Timeline');
  expect(timeline).toMatch(
    /^\| [\d.]+ s \| \d\d:\d\d:\d\d \| `create aws_security_group\.\w+` \| .* \| \*\*failed\*\* \|$/m,
  );
  expect(timeline).toMatch(/^\| 0\.5 s \|.* Note: Paged\./m);
  expect(timeline).toMatch(/### OpenTofu, as logged[^]*### Pulumi \(HCL\), predicted/);
  expect(chapter(markdown, 'Impact')).toContain('was deleted and not created again');
  expect(chapter(markdown, 'Findings')).toContain('name-collision');
  expect(chapter(markdown, 'Notes')).toContain('Paged.');
});

it('says that times without a log are estimates, and that an experiment is one', async () => {
  expect(await draft(['plan.json'])).toContain('Times that no log measured are estimates.');
  const { model } = await openFixture(COLLISION, ['plan.json']);
  const { address } = model.instances.find(({ action }) => action === 'no-op');
  expect(await draft(['plan.json'], EMPTY_NOTEBOOK, { replace: [address] })).toContain(
    'an experiment, not the real plan',
  );
});

it('drafts from a log alone', async () => {
  const markdown = await draft(['apply.jsonl']);
  expect(chapter(markdown, 'Timeline')).toContain('**failed**');
  expect(chapter(markdown, 'Findings')).toContain('These need the plan JSON.');
});

it('keeps the reader’s words as text', async () => {
  const text = '<img src=x> [a](b) | \u001b[2J\n## Injected';
  const notes = [{ id: 'n', text, hcl: '```\nx', moment: { seconds: 1 } }];
  const markdown = await draft(['plan.json'], { title: text, summary: text, notes });
  expect(markdown).not.toMatch(/(?<!\\)<img|(?<!\\)\[a\]|^## Injected/m);
  expect(markdown).not.toContain('\u001b');
  expect(markdown).toContain('````hcl\n```\nx\n````');
});
