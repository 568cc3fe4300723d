/** Which files of a folder matter. Ask before reading them: a working directory holds gigabytes of providers. */

const SOURCE = /\.(?:tf|tofu)(?:\.json)?$/;
const MAY_BE_A_DOCUMENT =
  /\.(?:json|jsonl|ndjson|gz|log|txt|out|dot|gv|tfstate|tfplan|plan|bin|binary)$|^[^.]*plan[^.]*$/i;
const MODULE_MANIFEST = /(?:^|\/)\.terraform\/modules\/modules\.json$/;

const WORKING_FOLDERS = ['.terraform', '.terragrunt-cache', '.terragrunt-stack'];

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Joins, and resolves `.` and `..`. */
export function joinPath(folder: string, relative: string): string {
  const parts: string[] = [];
  for (const part of `${folder}/${relative}`.split(/[/\\]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** Terragrunt runs each unit in a copy, below the unit's own folder. */
export function unitOf(path: string): string {
  return folderOf(path).replace(/(^|\/)\.terragrunt-cache(\/.*)?$/, '');
}

export function isModuleManifest(path: string): boolean {
  return MODULE_MANIFEST.test(path);
}

export function isSourcePath(path: string): boolean {
  return SOURCE.test(path) && !baseName(path).startsWith('.');
}

export function isVariableFile(path: string): boolean {
  return /\.tfvars(?:\.json)?$/.test(path);
}

export function isInstalledModule(path: string): boolean {
  return /(?:^|\/)\.terraform\/modules(?:\/|$)/.test(path);
}

/** `path` starts with the name of the folder that was given, which may be any. */
export function isWorthEntering(path: string): boolean {
  const parts = path.split('/');
  return parts.every((part, index) => {
    if (index === 0) return true;
    if (parts[index - 1] === '.terraform') return part === 'modules';
    return WORKING_FOLDERS.includes(part) || !(part.startsWith('.') || part === 'node_modules' || part === '__MACOSX');
  });
}

/** `path` starts with the name of the folder that was given. */
export function isWorthReading(path: string): boolean {
  if (!isWorthEntering(path)) return false;
  if (isSourcePath(path) || isModuleManifest(path)) return true;
  return !isInstalledModule(path) && (isVariableFile(path) || MAY_BE_A_DOCUMENT.test(baseName(path)));
}
