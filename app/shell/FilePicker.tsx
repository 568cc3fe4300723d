import type { ReactNode } from 'react';
import { useSession } from '../session/hooks';
import { Button } from '../ui/Button';
import { loadFromEvent } from './file-events';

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
