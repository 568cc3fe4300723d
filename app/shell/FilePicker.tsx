import { fromEvent, type FileWithPath } from 'file-selector';
import type { ReactNode } from 'react';
import { useSession } from '../session/hooks';
import type { Session } from '../session/session';
import { Button } from '../ui/Button';

const INPUT_IDS = { files: 'file-picker', folder: 'folder-picker' };

export function pick(kind: keyof typeof INPUT_IDS): void {
  const input = document.getElementById(INPUT_IDS[kind]) as HTMLInputElement;
  // Otherwise choosing the same file again, perhaps since remade, would fire no change.
  input.value = '';
  input.click();
}

/** The hidden inputs behind `pick`. */
export function FilePickerInputs(): ReactNode {
  const session = useSession();
  return Object.entries(INPUT_IDS).map(([kind, id]) => (
    <input
      key={id}
      id={id}
      data-testid={id}
      type="file"
      multiple
      hidden
      {...(kind === 'folder' && { webkitdirectory: '' })}
      onChange={(event) => event.target.files?.length && loadFromEvent(session, event.nativeEvent)}
    />
  ));
}

export function FilePickerButtons(): ReactNode {
  return (
    <div className="cluster">
      <Button variant="primary" onClick={() => pick('files')}>
        Choose files
      </Button>
      <Button onClick={() => pick('folder')}>Choose a folder</Button>
    </div>
  );
}

/** Loads the files of a drop, a paste or a picker. */
export function loadFromEvent({ loader }: Session, event: Event): void {
  void loader.load(fromEvent(event).then((files) => (files as FileWithPath[]).map(namedByPath)));
}

/** A file's path would not survive the way to the worker; its name does. This copies no bytes. */
function namedByPath(file: FileWithPath): File {
  return new File([file], (file.path ?? file.name).replace(/^\.?\//, ''));
}
