/** Holds the engines to the recordings in `fixtures/`. Every miss is listed there, so a new one fails, as does a mended one. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { casesWith, readJson } from './cases';
import { checkName, misses } from './check';
import { checkGraph, checkGraphWith, GRAPH_FILE } from './graphs';
import { checkProgram } from './programs';
import { checkRuns, RUNS_FILE } from './runs';

const RUNS = join(import.meta.dirname, '../../fixtures/runs');
const NATIVE = join(import.meta.dirname, '../../fixtures/native');
const GRAPHS = join(import.meta.dirname, '../../fixtures/graphs');
const RACES = readJson(RUNS, 'races.json');

function missesOf(checks) {
  expect(checks).not.toEqual([]);
  return Object.fromEntries(misses(checks).map((miss) => [checkName(miss), miss.faults]));
}

describe('with all files', () => {
  const recorded = casesWith(RUNS, RUNS_FILE);

  test.each(recorded.filter((name) => !(name in RACES)))('runs/%s is exact', async (name) => {
    expect(missesOf(await checkRuns(join(RUNS, name), 'all files'))).toEqual({});
  });

  const races = Object.entries(RACES).map(([name, known]) => [name, known.race, known.misses]);
  test.each(races)('runs/%s misses only by its race: %s', async (name, _, expected) => {
    const found = missesOf(await checkRuns(join(RUNS, name), 'all files'));
    expect(Object.keys(found)).toEqual(expected);
  });

  test.each(casesWith(NATIVE, RUNS_FILE))('native/%s is exact', async (name) => {
    expect(missesOf(await checkProgram(join(NATIVE, name), 'all files'))).toEqual({});
  });

  test.each(casesWith(GRAPHS, GRAPH_FILE))('graphs/%s is exact', async (name) => {
    expect(missesOf(await checkGraph(join(GRAPHS, name), 'all files'))).toEqual({});
  });
});

test.each(casesWith(GRAPHS, 'graph.dot'))('with the output of graph -plan, graphs/%s is exact', async (name) => {
  expect(missesOf(await checkGraphWith(join(GRAPHS, name), ['graph.dot']))).toEqual({});
});

test.each([
  ['runs', RUNS, RUNS_FILE, checkRuns],
  ['native', NATIVE, RUNS_FILE, checkProgram],
  ['graphs', GRAPHS, GRAPH_FILE, checkGraph],
])('from the plan alone, %s miss exactly what is listed', async (_, folder, file, checkCase) => {
  const found = {};
  for (const name of casesWith(folder, file)) {
    const missed = missesOf(await checkCase(join(folder, name), 'plan alone'));
    if (Object.keys(missed).length > 0) found[name] = missed;
  }
  await expect(`${JSON.stringify(found, null, 2)}\n`).toMatchFileSnapshot(join(folder, 'plan-alone-misses.json'));
});
