import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { closest, distance } from 'fastest-levenshtein';
import open from 'open';
import { InputError } from '../core/api';
import { fileError } from './files';
import { investigate, type FileOptions } from './investigate';
import { tell } from './output';
import { reportHtml } from './report';
import { compareAsFlagged, type SettingOptions } from './settings';

export interface OpenOptions extends FileOptions, SettingOptions {
  browser: boolean;
}

/** Without a command the first word is a file, so a mistyped command would be reported as a missing one. */
export function refuseMistypedCommand(word: string, commands: string[]): void {
  const near = closest(word, commands);
  if (word === '-' || existsSync(word) || distance(word, near) > 2) return;
  throw new InputError(word, 'is neither a file nor a command', `Did you mean \`planwalk ${near}\`?`);
}

/** Only its owner can enter the folder. The file stays, because the browser reads it after this process has ended. */
function writePrivately(html: string): string {
  try {
    const path = join(mkdtempSync(join(tmpdir(), 'planwalk-')), 'investigation.html');
    writeFileSync(path, html, { mode: 0o600 });
    return path;
  } catch (error) {
    throw fileError(tmpdir(), 'written', error);
  }
}

export async function openCommand(paths: string[], options: OpenOptions): Promise<void> {
  const investigation = await investigate(paths, options);
  const { settings, verdict } = (await compareAsFlagged(investigation, options)).chosen;
  const path = writePrivately(await reportHtml(investigation, settings));
  tell(verdict.sentence);
  process.stdout.write(`${path}\n`);
  if (!options.browser) return;
  await open(pathToFileURL(path).href).catch(() => tell('No browser could be started. Open that file in one.'));
}
