// Plain JavaScript with no dependencies, because it runs before any are installed.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

/**
 * Runs npm, and ends this process if it fails.
 * @param {...string} words
 * @returns {void}
 */
export function npm(...words) {
  // npm names its own script, which spares Windows a shell.
  const script = process.env.npm_execpath;
  // Under vitest NODE_ENV is `test`, with which Vite would bundle React's development build.
  /** @type {import('node:child_process').SpawnSyncOptions} */
  const options = { stdio: 'inherit', env: { ...process.env, NODE_ENV: undefined } };
  const { status } = script
    ? spawnSync(process.execPath, [script, ...words], options)
    : spawnSync('npm', words, options);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Installs the locked dependencies, unless they are there and up to date. None needs its install script.
 * @returns {void}
 */
export function install() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Planwalk needs Node 20.19 or later, and this is ${process.version}.`);
    process.exit(1);
  }
  const installed = statSync('node_modules/.package-lock.json', { throwIfNoEntry: false });
  if (installed && installed.mtimeMs >= statSync('package-lock.json').mtimeMs) return;
  npm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
}
