/** What GitHub's runner gives a step, and takes from it. */
import { appendFileSync } from 'node:fs';

export function variable(name: string): string {
  return process.env[name]?.trim() ?? '';
}

/** An address may hold spaces and commas in its key, so by default only a line ends an item. */
export function listIn(name: string, separator = /\n/): string[] {
  return variable(name)
    .split(separator)
    .flatMap((item) => item.trim() || []);
}

export function conditions(): string[] {
  return listIn('PLANWALK_FAIL_ON', /[\s,]/);
}

export function setOutput(name: string, value: string): void {
  appendFileSync(variable('GITHUB_OUTPUT'), `${name}=${value}\n`);
}

export function annotate(level: 'error' | 'warning', message: string): void {
  process.stdout.write(`::${level} title=Planwalk::${message.trim().replace(/[%\r\n]/g, encodeURIComponent)}\n`);
}
