import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

export function succeeds(command: string, ...words: string[]): boolean {
  return spawnSync(command, words, { stdio: 'inherit' }).status === 0;
}

/** On Debian only: Ubuntu's browsers are snaps, which cannot be driven. */
export function installWithApt(packages: string[]): boolean {
  if (!existsSync('/etc/os-release') || !/^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))) return false;
  const apt = (...words: string[]): boolean => {
    const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...words];
    return process.getuid?.() === 0
      ? succeeds('env', ...command)
      : succeeds('sudo', '--non-interactive', 'env', ...command);
  };
  return apt('update') && apt('install', '--yes', '--no-install-recommends', ...packages);
}
