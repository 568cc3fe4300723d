import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readFiles } from '../../../input/read';
import { openInvestigation } from '../../../investigation';
import { EMPTY_NOTEBOOK } from '../../../model/notebook';
import { DEFAULT_SETTINGS } from '../../../model/settings';
import { hclWasm } from '../../../../cli/hcl-wasm';
import { analyze } from '../../analysis';
import { postmortem } from '.';

const COLLISION = 'aws/failed-apply-name-collision';
const RETRIED = 'local/retried-apply';

/** A file is a name, or a name and an edit to its text. */
async function draft(folder, files, { notebook = EMPTY_NOTEBOOK, settings = {}, holds = 'clear' } = {}) {
  const inputs = files.map((file) => {
    const [name, edit] = [file].flat();
    const bytes = readFileSync(`fixtures/${folder}/${name}`);
    return { name, bytes: edit ? Buffer.from(edit(bytes.toString())) : bytes };
  });
  const { model } = await openInvestigation(await readFiles(inputs, { hclWasm }));
  return postmortem(analyze(model, { ...DEFAULT_SETTINGS, ...settings }), notebook, holds);
}

function chapter(markdown, title) {
  return markdown.split(/^## /m).find((part) => part.startsWith(title));
}

it('tells a failed apply from its summary to its action items', async () => {
  const notebook = {
    title: 'Outage',
    summary: 'It broke.',
    notes: [{ id: 'n', text: 'Paged.', moment: { seconds: 2 } }],
  };
  const markdown = await draft(COLLISION, ['plan.json', 'tfplan', 'apply.jsonl'], { notebook });
  expect(markdown.match(/^##? .*/gm).slice(0, 8)).toEqual([
    '# Outage',
    ...['Summary', 'Impact', 'Timeline', 'Cause', 'What was left broken', 'How to recover', 'Action items'].map(
      (title) => `## ${title}`,
    ),
  ]);
  expect(chapter(markdown, 'Impact')).toContain('were destroyed at 12:34:03 UTC, and were not back');
  expect(chapter(markdown, 'Timeline')).toMatch(
    /^\| 12:34:03\.297 \| `create aws_security_group\.proxy` \| \d+ ms \| \*\*failed\*\* \|$/m,
  );
  expect(chapter(markdown, 'Timeline')).toContain('| 12:34:05.199 | **Note 1**: Paged. |');
  expect(chapter(markdown, 'Cause')).toContain('InvalidGroup.Duplicate');
  expect(chapter(markdown, 'How to recover')).toContain('Do not just apply again');
  expect(chapter(markdown, 'Action items')).toMatch(/- \[ \] .*\(simulated\)\n[^]*name_prefix/);
});

it('gives a note at a fixed time no clock time where two logs have two clocks, and a coarse log no fractions', async () => {
  const notebook = { ...EMPTY_NOTEBOOK, notes: [{ id: 'n', text: 'Paged.', moment: { seconds: 2 } }] };
  const markdown = await draft(COLLISION, ['plan.json', 'apply.jsonl', 'pulumi-up.jsonl'], { notebook });
  expect(markdown.match(/Paged/g)).toHaveLength(1);
  expect(chapter(markdown, 'Notes')).toContain('Paged.');
  expect(markdown).toContain('Pulumi (HCL) failed after less than 1 s');
  expect(chapter(markdown, 'Timeline').split('### Pulumi')[1]).not.toMatch(/\d\.\d/);
});

it('calls no step done that a cut log leaves open', async () => {
  const cut = (text) => text.split('\n').slice(0, 17).join('\n');
  const markdown = await draft('aws/instance-ami-same-zone', ['plan.json', ['apply.txt', cut]]);
  const creates = markdown.match(/^\|.*`create aws_ebs_volume.*/gm);
  expect(creates).toHaveLength(2);
  for (const row of creates) expect(row).toContain('**unfinished**');
  expect(chapter(markdown, 'What was left broken')).toContain('may be missing');
});

it('counts a plain delete as impact', async () => {
  expect(chapter(await draft('aws/count-shift-and-renames', ['plan.json']), 'Impact')).toContain(
    'would be destroyed, as planned',
  );
});

it.each([
  ['two files', ['attempt-2.jsonl', 'attempt-1.jsonl']],
  ['one file', [['attempt-1.jsonl', (text) => text + readFileSync(`fixtures/${RETRIED}/attempt-2.jsonl`, 'utf8')]]],
])('tells a retry in %s as one incident', async (_, logs) => {
  const markdown = await draft(RETRIED, ['plan.json', 'tfplan', ...logs]);
  expect(chapter(markdown, 'Summary')).toContain('attempt 2 succeeded');
  expect(chapter(markdown, 'Impact')).toContain('`terraform_data.server` was absent for 3.6 s');
  expect(chapter(markdown, 'Impact')).toContain('`terraform_data.migration` was absent or tainted for 3.6 s');
  expect(chapter(markdown, 'Timeline')).toMatch(/\*\*failed\*\*[^]*Attempt 2 begins[^]*create terraform_data.server/);
  expect(chapter(markdown, 'Timeline').match(/delete terraform_data.warm_up/g)).toHaveLength(2);
  expect(markdown).not.toMatch(/set aside|no such resource/);
});

it('takes a tainted object from the state, where the log cannot show it', async () => {
  const silent = ['attempt-1.jsonl', (text) => text.replace(/.*"provision_errored".*\n/g, '')];
  expect(await draft(RETRIED, ['plan.json', silent])).toContain('leaves a tainted object, which only the state shows');
  const broken = chapter(await draft(RETRIED, ['plan.json', silent, 'after-state.json']), 'What was left broken');
  expect(broken).toContain('`terraform_data.migration` is tainted');
  expect(broken).not.toContain('`terraform_data.migration` is missing');
});

it('says that times without a log are estimates, and that an experiment is one', async () => {
  expect(await draft('aws/instance-ami-same-zone', ['plan.json'])).toContain(
    'Times that no log measured are estimates.',
  );
  const settings = { replace: ['aws_cloudwatch_log_group.access'] };
  expect(await draft(COLLISION, ['plan.json'], { settings })).toContain('an experiment, not the real plan');
});

it('says that secrets are removed only where it can know', async () => {
  const notebook = { ...EMPTY_NOTEBOOK, summary: 'Later.' };
  expect(await draft(COLLISION, ['plan.json'], { notebook })).not.toContain('before you share');
  expect(await draft(COLLISION, ['plan.json'], { notebook, holds: 'masked' })).toContain('could not be checked');
  const alone = await draft(COLLISION, ['apply.jsonl']);
  expect(alone).toContain('cannot tell which values are sensitive');
  expect(alone).not.toContain('are removed');
});

it('passes the author’s Markdown through, short of commands to a terminal', async () => {
  const text = 'At 12:34:03 [the graph](https://example.com/a_b) showed `5xx`:\n\n- one\n- two';
  const notes = [
    { id: 'a', text: `${text}\u001b[2J`, hcl: '```\nx' },
    { id: 'b', text: '`a | b` at 12:34:03', moment: { seconds: 1 } },
  ];
  const markdown = await draft(COLLISION, ['plan.json', 'apply.jsonl'], {
    notebook: { title: '', summary: text, notes },
  });
  expect(markdown.split(text)).toHaveLength(3);
  expect(markdown).toContain('**Note 2**: `a \\| b` at 12:34:03 |');
  expect(markdown).not.toContain('\u001b');
  expect(markdown).toContain('````hcl\n```\nx\n````');
});

it('blames a lost race on the missing reference, and leaves out the races that harmed nothing', async () => {
  const markdown = await draft('aws/literal-name-missing-edge', ['plan.json', 'apply.jsonl']);
  expect(chapter(markdown, 'Cause')).toContain('names `aws_iam_role.thumbnailer` without a reference');
  expect(chapter(markdown, 'Cause').match(/\((won|lost|harmless)\)/g)).toEqual(['(lost)']);
  expect(chapter(markdown, 'How to recover')).toContain('lost a race');
});
