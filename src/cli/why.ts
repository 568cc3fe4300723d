import { requireInstances, whyOutlines } from '../core/api';
import { investigate, type FileOptions } from './investigate';
import { render } from './render';
import { compareAsFlagged, type SettingOptions } from './settings';

export interface WhyOptions extends FileOptions, SettingOptions {
  format: 'text' | 'markdown';
}

export async function whyCommand(address: string, paths: string[], options: WhyOptions): Promise<void> {
  const investigation = await investigate(paths, options);
  const instances = requireInstances(investigation.model, address);
  const { chosen } = await compareAsFlagged(investigation, options);
  process.stdout.write(
    whyOutlines(chosen, investigation.details, instances)
      .map((outline) => render(outline, options.format))
      .join('\n'),
  );
}
