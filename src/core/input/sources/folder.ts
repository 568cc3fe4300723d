/** Sources from folders: finds the root modules, and follows their calls. */
import { groupBy, remember } from '../../base/collections';
import type { Sources, SourcesDocument, SourceText } from '../documents';
import { folderOf, isInstalledModule, isSourcePath, isVariableFile, joinPath } from '../folders';
import type { HclWasm } from '../reader';
import { moduleFolders, modulePathOf } from './manifest';
import { parseModule, type ParsedModule } from './module-files';
import { loadHclParser, type ParseHcl } from './parser';
import { readVariableFiles } from './variable-files';

/** Modules that call each other several times over would otherwise multiply without end. */
const MOST_CALLS = 20_000;

type ModuleAt = (folder: string) => ParsedModule | undefined;

const TOFU_FILE = /\.tofu(\.json)?$/;

/** Terraform does not see `.tofu` files. Which program made the plan is not known yet, so both readings are given. */
export async function readSourceFolders(given: SourceText[], hclWasm: HclWasm): Promise<SourcesDocument[]> {
  const parse = await loadHclParser(hclWasm);
  const files = given.map(({ path, text }) => ({ path: joinPath('', path), text }));
  const roots = readRoots(files, parse);
  const common = files.filter(({ path }) => !TOFU_FILE.test(path));
  if (common.length === files.length) return roots;
  const terraformRoots = readRoots(common, parse);
  const warnings = ['Terraform made this plan and ignores .tofu files, so the plan alone describes the configuration.'];
  const sources: Sources = { configuration: new Map(), texts: [], warnings };
  const standIn = terraformRoots.length ? [] : roots.slice(0, 1).map((root) => ({ ...root, sources }));
  return [
    ...roots.map((root) => ({ ...root, onlyFor: 'OpenTofu' as const })),
    ...[...terraformRoots, ...standIn].map((root) => ({ ...root, onlyFor: 'Terraform' as const })),
  ];
}

/** One document for each folder that no other calls as a module, the outermost first. */
function readRoots(files: SourceText[], parse: ParseHcl): SourcesDocument[] {
  const byFolder = groupBy(
    files.filter(({ path }) => isSourcePath(path)),
    ({ path }) => folderOf(path),
  );
  const parsed = new Map<string, ParsedModule>();
  const moduleAt: ModuleAt = (folder) => {
    const texts = byFolder.get(folder);
    return texts && remember(parsed, folder, () => parseModule(texts, parse));
  };

  const own = [...byFolder.keys()].filter((folder) => !isInstalledModule(folder));
  own.sort((a, b) => a.split('/').length - b.split('/').length || (a < b ? -1 : 1));
  const called = new Set(
    own.flatMap((folder) => moduleAt(folder)?.config.calls.map(({ source }) => localFolder(folder, source))),
  );
  const roots = own.filter((folder) => !called.has(folder));
  return (roots.length > 0 ? roots : own.slice(0, 1)).map((root) => {
    const manifestPath = joinPath(root, '.terraform/modules/modules.json');
    const installed = moduleFolders(files.find(({ path }) => path === manifestPath)?.text);
    const name = root ? `${root}/` : (byFolder.get(root) ?? []).map(({ path }) => path).join(', ');
    const sources = sourcesFrom(root, installed, moduleAt);
    const given = readVariableFiles(
      files.filter(({ path }) => isVariableFile(path) && folderOf(path) === root),
      parse,
    );
    const unparsed = [...(sources.unparsed ?? []), ...given.unparsed];
    return { kind: 'sources', name, sources: { ...sources, ...given, unparsed } };
  });
}

function localFolder(caller: string, source: string | undefined): string | undefined {
  return source !== undefined && /^\.\.?(?:[/\\]|$)/.test(source) ? joinPath(caller, source) : undefined;
}

function sourcesFrom(root: string, installed: Map<string, string>, moduleAt: ModuleAt): Sources {
  const configuration: Sources['configuration'] = new Map();
  const used = new Set<ParsedModule>();
  const missing: string[] = [];
  const calls = [{ key: '', folder: root, callers: [] as string[] }];
  for (const { key, folder, callers } of calls) {
    const module = moduleAt(folder);
    if (!module) continue;
    used.add(module);
    configuration.set(modulePathOf(key), module.config);
    const chain = [...callers, folder];
    for (const { name, source } of module.config.calls) {
      const childKey = key ? `${key}.${name}` : name;
      const listed = installed.get(childKey);
      const child = localFolder(folder, source) ?? (listed === undefined ? undefined : joinPath(root, listed));
      if (child !== undefined && moduleAt(child) && !chain.includes(child) && calls.length < MOST_CALLS) {
        calls.push({ key: childKey, folder: child, callers: chain });
      } else {
        missing.push(modulePathOf(childKey));
      }
    }
  }
  const modules = [...used];
  const warnings = modules.flatMap((module) => module.warnings);
  if (missing.length > 0) warnings.push(missingModules(missing));
  return {
    configuration,
    texts: modules.flatMap(({ texts }) => texts),
    warnings,
    unparsed: modules.flatMap(({ unparsed }) => unparsed),
  };
}

function missingModules(paths: string[]): string {
  const named = paths.slice(0, 3).join(', ') + (paths.length > 3 ? ` and ${paths.length - 3} more` : '');
  return `The sources of ${named} are not among these files, so only the plan describes them. The binary plan holds every module's sources.`;
}
