/** The sources in a binary plan: `m-KEY/FILE` for each module call, and `modules.json`. */
import { groupBy, remember } from '../../base/collections';
import type { Sources, SourceText } from '../documents';
import { baseName, folderOf, isSourcePath, joinPath } from '../folders';
import type { HclWasm } from '../reader';
import { moduleFolders, modulePathOf } from './manifest';
import { parseModule, type ParsedModule } from './module-files';
import { loadHclParser } from './parser';

export async function readSnapshot(files: SourceText[], hclWasm: HclWasm): Promise<Sources> {
  const parse = await loadHclParser(hclWasm);
  const folders = moduleFolders(files.find(({ path }) => path === 'modules.json')?.text);
  const sourceFiles = files.filter(({ path }) => path.startsWith('m-') && isSourcePath(path));
  // Calls of one local module each carry a copy of it.
  const parsed = new Map<string, ParsedModule>();
  const configuration: Sources['configuration'] = new Map();
  for (const [key, copies] of groupBy(sourceFiles, ({ path }) => folderOf(path).slice('m-'.length))) {
    const folder = folders.get(key) ?? key;
    const texts = copies.map(({ path, text }) => ({ path: joinPath(folder, baseName(path)), text }));
    const module = remember(parsed, folder, () => parseModule(texts, parse));
    configuration.set(modulePathOf(key), module.config);
  }
  const modules = [...parsed.values()];
  return {
    configuration,
    texts: modules.flatMap(({ texts }) => texts),
    warnings: modules.flatMap(({ warnings }) => warnings),
  };
}
