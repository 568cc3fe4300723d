import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = fileURLToPath(new URL('../../.cache/catalog', import.meta.url));

function findBinary(prefix: string, packageName: string): string | undefined {
  if (!existsSync(prefix)) return undefined;
  const files = readdirSync(prefix, { recursive: true, encoding: 'utf8' });
  const binary = files.find((file) => basename(file).startsWith(`${packageName}_v`));
  return binary && join(prefix, binary);
}

/** The path of conda-forge's build of a provider, which is installed on first use. */
export function installProvider(name: string, version: string): string {
  const packageName = `terraform-provider-${name}`;
  const prefix = join(CACHE, `${name}-${version}`);
  if (!findBinary(prefix, packageName)) {
    const options = ['--yes', '--quiet', '--no-deps', '--override-channels', '--channel', 'conda-forge'];
    try {
      execFileSync('micromamba', ['create', ...options, '--prefix', prefix, `${packageName}==${version}`], {
        stdio: 'inherit',
      });
    } catch {
      throw new Error(`micromamba is missing or could not install ${packageName} ${version}. --binary needs neither.`);
    }
  }
  const binary = findBinary(prefix, packageName);
  if (!binary) throw new Error(`${prefix} holds no provider binary. Name one with --binary.`);
  return binary;
}
