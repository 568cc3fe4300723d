import { spawnSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';

const MARKER = 'PLANWALK_CATALOG_ISOLATED';

/** True in the process that `rerunIsolated` starts, provided that loopback really is its only network. */
export function isIsolated(): boolean {
  if (!process.env[MARKER]) return false;
  const addresses = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  if (addresses.some(({ internal }) => !internal)) throw new Error(`${MARKER} is set outside a network namespace.`);
  return true;
}

/** Runs this same command again in a network namespace of its own, and returns its exit status. */
export function rerunIsolated(): number {
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { status, error } = spawnSync(
    'unshare',
    ['--net', '--map-root-user', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...command],
    { stdio: 'inherit', env: { ...process.env, [MARKER]: '1' } },
  );
  if (error) throw new Error(`Measuring needs Linux with unshare and ip: ${error.message}`);
  return status ?? 1;
}
