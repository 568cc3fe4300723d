import type { Model } from '../model/model';
import type { Recordings } from '../model/recordings';

const ABSOLUTE = /^(\/|[A-Za-z]:\/)/;

/** An absolute path tells of the author's machine, so only its last part is handed on. */
export function withoutLocalPaths(model: Model): Model {
  const paths = model.files.map(({ name }) => name).filter((name) => ABSOLUTE.test(name));
  const shorten = (text: string): string =>
    paths.reduce((short, path) => short.replaceAll(path, () => path.slice(path.lastIndexOf('/') + 1)), text);
  const recordings = Object.entries(model.recordings).map(([slot, log]) => [slot, { ...log, file: shorten(log.file) }]);
  return {
    ...model,
    files: model.files.map((file) => ({
      ...file,
      name: shorten(file.name),
      ...(file.unused && { unused: shorten(file.unused) }),
    })),
    warnings: model.warnings.map(shorten),
    recordings: Object.fromEntries(recordings) as Recordings,
  };
}
