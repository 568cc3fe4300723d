import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  analyze,
  EMPTY_NOTEBOOK,
  encodeSaved,
  InputError,
  maskNotebook,
  OFFLINE_PAGE,
  postmortem,
  redact,
  withDataElement,
  withoutLocalPaths,
  withoutValues,
  type Investigation,
  type RedactOptions,
  type SavedWork,
  type Settings,
} from '../core/api';
import { fileError } from './files';
import { investigate, type FileOptions } from './investigate';
import { compareAsFlagged, type SettingOptions } from './settings';

export interface ReportOptions extends FileOptions, SettingOptions, Partial<RedactOptions> {
  /** `-` is standard output. */
  out: string;
  format: 'html' | 'markdown';
}

/** The build puts `dist/site` beside `dist/cli`. */
function offlinePage(): string {
  const path = resolve(realpathSync(process.argv[1] ?? '.'), '../../site', OFFLINE_PAGE);
  if (!existsSync(path)) throw new InputError(path, 'is missing', 'Run `npm run build`, or install Planwalk again.');
  return readFileSync(path, 'utf8');
}

function workOf({ saved }: Investigation, settings: Settings): SavedWork {
  return { notebook: EMPTY_NOTEBOOK, view: null, ...saved, settings };
}

/** The investigation as one redacted HTML file. */
export async function reportHtml(
  investigation: Investigation,
  settings: Settings,
  dropValues = false,
): Promise<string> {
  const page = offlinePage();
  const saved = await redact(
    { ...investigation, model: withoutLocalPaths(investigation.model) },
    workOf(investigation, settings),
    { dropValues },
  );
  return withDataElement(page, await encodeSaved(saved));
}

function reportMarkdown(investigation: Investigation, settings: Settings, dropValues = false): string {
  const model = withoutLocalPaths(investigation.model);
  const notebook = maskNotebook(workOf(investigation, settings).notebook, investigation.masker.mask);
  return postmortem(analyze(dropValues ? withoutValues(model) : model, settings), notebook);
}

function refuseToOverwriteInput(paths: string[], out: string): void {
  if (!existsSync(out) || !paths.some((path) => existsSync(path) && realpathSync(path) === realpathSync(out))) return;
  throw new InputError(out, 'is one of the files to read, and the report would replace it', 'Give --out another name.');
}

export async function reportCommand(paths: string[], options: ReportOptions): Promise<void> {
  const { out, format, dropValues } = options;
  refuseToOverwriteInput(paths, out);
  const investigation = await investigate(paths, options);
  const { settings } = (await compareAsFlagged(investigation, options)).chosen;
  const report = await (format === 'html' ? reportHtml : reportMarkdown)(investigation, settings, dropValues);
  if (out === '-') return void process.stdout.write(report);
  try {
    writeFileSync(out, report);
  } catch (error) {
    throw fileError(out, 'written', error);
  }
}
