import { describe, expect, test } from 'vitest';
import { analyze, DEFAULT_SETTINGS } from '../../src/core/api';
import { openFixture } from '../../src/core/testing/fixtures';
import { NO_FILTERS } from '../session/view';
import { listQueries } from './queries';
import { visibleRows } from './rows';

async function imageBump() {
  const investigation = await openFixture('aws/instance-ami-same-zone', ['plan.json', 'after-state.json']);
  return { investigation, analysis: analyze(investigation.model, DEFAULT_SETTINGS) };
}

const outline = (rows) => rows.map(({ depth, title }) => `${'  '.repeat(depth)}${title}`);
const changes = (state, list, filters = {}, showUnchanged = false) =>
  listQueries.listRows(state, { list, filters: { ...NO_FILTERS, ...filters }, showUnchanged, folds: {} });

describe('the list of changes', () => {
  test('puts a cause over its root and all that it changes', async () => {
    const rows = outline(changes(await imageBump(), 'causes'));
    expect(rows.slice(0, 2)).toEqual([expect.stringContaining('ami changed'), '  aws_instance.server']);
    expect(rows).toHaveLength(7);
  });

  test('marks what Pulumi treats differently, in words', async () => {
    const tagged = changes(await imageBump(), 'resources').filter(({ tags }) => tags.length > 0);
    expect(tagged.map(({ title, tags }) => `${title}: ${tags[0].text}`)).toEqual([
      'aws_ebs_volume.store["data"]: Pulumi keeps',
      'aws_ebs_volume.store["wal"]: Pulumi keeps',
    ]);
  });

  test('takes filters together, and a module by its whole name', async () => {
    const state = await imageBump();
    expect(outline(changes(state, 'resources', { actions: ['update'] }))).toEqual(['aws_ssm_parameter.endpoint']);
    expect(changes(state, 'resources', { actions: ['update'], types: ['aws_instance'] })).toEqual([]);
    expect(changes(state, 'resources', { modules: ['module.network'] }, true)).toHaveLength(2);
    expect(changes(state, 'resources', { modules: ['module.net'] }, true)).toEqual([]);
  });
});

test('differences come worst first, and those of order that harm nothing share one folded line', async () => {
  const investigation = await openFixture('aws/vpc-cidr-change', ['plan.json.gz']);
  const analysis = analyze(investigation.model, DEFAULT_SETTINGS);
  const rows = changes({ investigation, analysis }, 'differences');
  expect(rows[1].tags).toEqual([{ tone: 'danger', text: 'high' }]);
  const harmless = analysis.divergences.filter(({ kind, severity }) => kind === 'order' && !severity);
  expect(harmless.length).toBeGreaterThan(1);
  expect(rows.at(-1)).toMatchObject({ look: 'heading', open: false, count: harmless.length });
});

test('search needs every word, in any order, and finds the unchanged too', async () => {
  const rows = listQueries.listRows(await imageBump(), { list: 'search', search: ' VPC network ', folds: {} });
  expect(outline(rows).slice(0, 2)).toEqual(['Resources', '  aws_vpc.this']);
});

test('what lies under a folded row is never worked out', () => {
  const leaf = { key: 'leaf', look: 'resource', title: 'leaf' };
  const branches = [
    { key: 'a', look: 'resource', title: 'a', children: () => [leaf] },
    { key: 'b', look: 'resource', title: 'b', startsOpen: true, children: () => expect.unreachable() },
  ];
  expect(outline(visibleRows(branches, { '/a': true, '/b': false }))).toEqual(['a', '  leaf', 'b']);
});
