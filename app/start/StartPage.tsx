import type { ReactNode } from 'react';
import { loadFiles } from '../store/session';

export function StartPage(): ReactNode {
  return (
    <main>
      <h1>Planwalk</h1>
      <input
        type="file"
        multiple
        aria-label="Files"
        data-testid="file-picker"
        onChange={(event) => void loadFiles([...(event.target.files ?? [])])}
      />
    </main>
  );
}
