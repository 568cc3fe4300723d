import {
  beforeAfter,
  beforeAfterOutline,
  compare,
  gatedNews,
  InputError,
  jsonBeforeAfter,
  meetsAny,
  type Analysis,
} from '../core/api';
import { print, type AnalyzeOptions } from './analyze';
import { investigate } from './investigate';
import { sharedSettings } from './settings';

export interface CompareOptions extends AnalyzeOptions {
  withOld?: string[];
  withNew?: string[];
}

export async function compareCommand(old: string, planned: string, options: CompareOptions): Promise<void> {
  if (old === '-' && planned === '-')
    throw new InputError('Standard input', 'can be only one of the two plans', 'Give the other as a file.');
  const analyse = async (paths: string[]): Promise<Analysis> => {
    const investigation = await investigate(paths, options);
    if (!investigation.model.plan)
      throw new InputError(
        paths[0] ?? '',
        'holds no plan to compare',
        'Give a plan JSON, a folder that holds one, or an export.',
      );
    return compare(investigation, sharedSettings(options)).chosen;
  };
  const before = await analyse([old, ...(options.withOld ?? [])]);
  const result = beforeAfter(before, await analyse([planned, ...(options.withNew ?? [])]));
  if (meetsAny(result.after.model, () => gatedNews(result), options.failOn, options.accept)) process.exitCode = 2;
  print(
    options,
    () => jsonBeforeAfter(result, options.tryFixes),
    (scope) => beforeAfterOutline(result, scope),
  );
}
