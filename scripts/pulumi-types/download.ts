import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = fileURLToPath(new URL('../../.cache/pulumi-types', import.meta.url));

/** The directory of a package's files, which are downloaded on first use and never run. */
export function downloadPackage(name: string, version: string): string {
  const directory = join(CACHE, `${name}-${version}`);
  if (existsSync(directory)) return directory;
  // Unpacked elsewhere first, so that an interrupted run leaves no half of a package.
  const partial = `${directory}.partial`;
  mkdirSync(partial, { recursive: true });
  const pack = ['pack', '--loglevel=error', '--ignore-scripts', `@pulumi/${name}@${version}`];
  const tarball = execFileSync('npm', pack, { cwd: partial, encoding: 'utf8' }).trim();
  execFileSync('tar', ['-xzf', tarball], { cwd: partial });
  renameSync(join(partial, 'package'), directory);
  rmSync(partial, { recursive: true });
  return directory;
}
