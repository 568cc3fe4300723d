/** The action's last step. Its exit status is the command's, whatever becomes of the comment. */
import { appendFileSync, readFileSync } from 'node:fs';
import { markdownCode } from '../core/describe/reports/escape';
import { keepComment } from './comment';
import { annotate, conditions, variable } from './runner';

interface Event {
  pull_request?: { number: number; head?: { sha?: string } };
}

const status = Number(variable('PLANWALK_STATUS') || 1);
const { pull_request: pull } = JSON.parse(readFileSync(variable('GITHUB_EVENT_PATH'), 'utf8')) as Event;
const run = `${variable('GITHUB_SERVER_URL')}/${variable('GITHUB_REPOSITORY')}/actions/runs/${variable('GITHUB_RUN_ID')}`;
const report = variable('PLANWALK_REPORT_URL');
const gate = conditions().map((condition) => markdownCode(condition));
const footer = [
  ...(status === 2
    ? [`**This fails the check**, which stops at ${gate.join(' or ')}. If it is meant, add the address to \`accept\``]
    : []),
  ...(report ? [`[Interactive report](${report})`] : []),
  `[Run](${run}) for ${(pull?.head?.sha ?? variable('GITHUB_SHA')).slice(0, 7)}`,
];
const markdown = `${readFileSync(variable('PLANWALK_MARKDOWN'), 'utf8')}\n---\n\n${footer.join(' · ')}\n`;

process.exitCode = status;
appendFileSync(variable('GITHUB_STEP_SUMMARY'), markdown);
if (status === 2) annotate('error', `The plan meets fail-on: ${conditions().join(', ')}. The job summary says how.`);
if (pull && variable('PLANWALK_COMMENT') !== 'false') {
  const [api, repository, token] = [
    variable('GITHUB_API_URL'),
    variable('GITHUB_REPOSITORY'),
    variable('PLANWALK_TOKEN'),
  ];
  await keepComment({ api, repository, token, number: pull.number }, variable('PLANWALK_NAME'), markdown).catch(
    (error: Error) =>
      annotate(
        'warning',
        `The comment was not written, so read the job summary. ${error.message}. It needs pull-requests: write, which a pull request from a fork does not get.`,
      ),
  );
}
