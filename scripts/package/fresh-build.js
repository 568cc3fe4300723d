import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { npm } from './run.js';

/** One file from each step of `npm run build`. */
export const OUTPUTS = [
  'dist/site/index.html',
  'dist/site/planwalk.html',
  'dist/site/THIRD-PARTY-NOTICES.txt',
  'dist/cli/planwalk.js',
  'dist/library/index.d.ts',
];

/** What the build does not read. Anything else in the checkout counts as a source. */
const NOT_A_SOURCE = /^(?:\..*|dist|node_modules|docs|e2e|fixtures|test-results|playwright-report|.*\.(?:md|tgz))$/;

/**
 * A folder's own time counts, so that a deleted file does.
 * @param {string} path
 * @returns {number}
 */
function lastChange(path) {
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...inside);
}

/**
 * @param {string} root
 * @returns {boolean}
 */
export function isBuildFresh(root) {
  const built = OUTPUTS.map((path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0);
  const sources = readdirSync(root).filter((name) => !NOT_A_SOURCE.test(name));
  return sources.every((name) => lastChange(join(root, name)) < Math.min(...built));
}

/**
 * Builds, unless all of `dist` is newer than the sources.
 * @returns {void}
 */
export default function ensureFreshBuild() {
  if (isBuildFresh('.')) console.error('The build in dist is up to date.');
  else npm('run', 'build');
}
