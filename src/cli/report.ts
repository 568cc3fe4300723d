import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  analyze,
  EMPTY_NOTEBOOK,
  encodeSaved,
  InputError,
  maskNotebook,
  OFFLINE_PAGE,
  openStacks,
  postmortem,
  redact,
  settingsFor,
  withDataElement,
  withoutLocalPaths,
  withoutValues,
  type Investigation,
  type RedactOptions,
  type SavedWork,
  type Settings,
  type Stacks,
} from '../core/api';
import { reportUnread } from './analyze';
import { fileError, isFolder, writeOutput } from './files';
import { investigateAll, type FileOptions } from './investigate';
import { compareAsFlagged, sharedSettings, type SettingOptions } from './settings';

export interface ReportOptions extends FileOptions, SettingOptions, Partial<RedactOptions> {
  /** `-` is standard output. For several stacks, it is a folder. */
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
  const notebook = maskNotebook(workOf(investigation, settings).notebook, investigation.masker.maskProse);
  return postmortem(
    analyze(dropValues ? withoutValues(model) : model, settings),
    notebook,
    investigation.details.holds,
  );
}

const ENDINGS = { html: 'html', markdown: 'md' };
const WRITERS = { html: reportHtml, markdown: reportMarkdown };

async function reportStacks(stacks: Stacks, options: ReportOptions): Promise<void> {
  const { out, format, dropValues } = options;
  const settings = sharedSettings(options);
  if (out === '-' || /\.(html|md|json)$/.test(out))
    throw new InputError(
      out,
      'is one file, and these are several stacks',
      'Give --out a folder, or choose one with --stack.',
    );
  try {
    mkdirSync(out, { recursive: true });
  } catch (error) {
    throw fileError(out, 'written', error);
  }
  const taken = new Set<string>();
  for (const { name, investigation } of (await openStacks(stacks)).read) {
    let file = name.replace(/[^\p{L}\p{N}_]+/gu, '-').replace(/^-|-$/g, '') || 'root';
    while (taken.has(file.toLowerCase())) file += '_';
    taken.add(file.toLowerCase());
    const report = await WRITERS[format](investigation, settingsFor(investigation, settings), dropValues);
    writeOutput(join(out, `${file}.${ENDINGS[format]}`), report);
  }
  reportUnread(stacks);
}

export async function reportCommand(paths: string[], options: ReportOptions): Promise<void> {
  const { out, format, dropValues } = options;
  const opened = await investigateAll(paths, options);
  if ('read' in opened) return reportStacks(opened, options);
  const { settings } = (await compareAsFlagged(opened, options)).chosen;
  const report = await WRITERS[format](opened, settings, dropValues);
  if (out === '-') process.stdout.write(report);
  else writeOutput(isFolder(out) ? join(out, `report.${ENDINGS[format]}`) : out, report);
}
