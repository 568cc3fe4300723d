import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { isBuildFresh, OUTPUTS } from './fresh-build.js';

let root;

function write(path) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), '');
}

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'planwalk-build-'));
  for (const path of ['src/core/a.ts', 'package.json', ...OUTPUTS]) write(path);
  for (const path of readdirSync(root, { recursive: true })) {
    const seconds = path.startsWith('dist') ? 2000 : 1000;
    utimesSync(join(root, path), seconds, seconds);
  }
});
afterEach(() => rmSync(root, { recursive: true }));

test('a build stays fresh when only what it does not read changes', () => {
  for (const path of ['README.md', 'fixtures/plan.json', 'node_modules/a/index.js', '.cache/a']) write(path);
  expect(isBuildFresh(root)).toBe(true);
});

test.each(['src/core/a.ts', 'package.json', 'new/b.ts'])('writing %s makes it stale', (path) => {
  write(path);
  expect(isBuildFresh(root)).toBe(false);
});

test.each(['src/core/a.ts', 'dist/site/planwalk.html', 'dist'])('deleting %s makes it stale', (path) => {
  rmSync(join(root, path), { recursive: true });
  expect(isBuildFresh(root)).toBe(false);
});

test('building one part again does not make the rest fresh', () => {
  write('src/core/a.ts');
  write('dist/cli/planwalk.js');
  expect(isBuildFresh(root)).toBe(false);
});
