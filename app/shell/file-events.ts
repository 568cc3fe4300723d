import { fromEvent, type FileWithPath } from 'file-selector';
import type { Session } from '../session/session';

/** Loads the files of a drop, a paste or a picker. */
export function loadFromEvent({ loader }: Session, event: Event): void {
  void loader.load(fromEvent(event).then((files) => (files as FileWithPath[]).map(namedByPath)));
}

/** A file's path would not survive the way to the worker; its name does. This copies no bytes. */
function namedByPath(file: FileWithPath): File {
  return new File([file], (file.path ?? file.name).replace(/^\.?\//, ''));
}
