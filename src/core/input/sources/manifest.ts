import { joinPath } from '../folders';
import { isObject, parseJson } from '../../base/json';

/**
 * The folder of each module by its key, such as `network.subnets`, from the `modules.json` that `init` writes or that a
 * binary plan holds. A damaged manifest lists nothing, and its modules are then reported as missing.
 */
export function moduleFolders(text: string | undefined): Map<string, string> {
  const manifest = parseJson(text ?? '[]');
  const entries = isObject(manifest) ? manifest.Modules : manifest;
  const folders = new Map<string, string>();
  for (const entry of Array.isArray(entries) ? entries : []) {
    if (isObject(entry) && typeof entry.Key === 'string' && typeof entry.Dir === 'string')
      folders.set(entry.Key, joinPath('', entry.Dir));
  }
  return folders;
}

/** `network.subnets` is `module.network.module.subnets`. */
export function modulePathOf(key: string): string {
  return key && `module.${key.replaceAll('.', '.module.')}`;
}
