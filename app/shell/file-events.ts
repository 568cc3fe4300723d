import { fromEvent, type FileWithPath } from 'file-selector';
import { loadFiles } from '../store/session';

/** Loads the files of a drop, a paste or a picker. */
export function loadFromEvent(event: Event): void {
  void loadFiles(fromEvent(event).then((files) => (files as FileWithPath[]).map(namedByPath)));
}

/** A file's path would not survive the way to the worker; its name does. This copies no bytes. */
function namedByPath(file: FileWithPath): File {
  return new File([file], (file.path ?? file.name).replace(/^\.?\//, ''));
}
