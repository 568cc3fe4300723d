import { useEffect, useState, type ReactNode } from 'react';
import { SavedNotice } from './saved/SavedNotice';
import { DropTarget } from './shell/DropTarget';
import { FilePickerInputs } from './shell/FilePicker';
import { LoadStatus } from './shell/LoadStatus';
import type { Workspace } from './shell/Workspace';
import { StartPage } from './start/StartPage';
import { useSession } from './store/session';
import { Boundary } from './ui/Boundary';
import { prepareConnection } from './worker/connection';

export function App(): ReactNode {
  const opening = useSession((session) => session.opening);
  return (
    <>
      <Boundary name="The page" resetKey={opening}>
        <Page opening={opening} />
      </Boundary>
      <LoadStatus />
      <SavedNotice />
      <FilePickerInputs />
      <DropTarget />
    </>
  );
}

/**
 * The worker and the workspace start loading as soon as the start page shows, while the reader is still choosing
 * a file. `lazy` would not do: React holds back what has suspended for 300 ms.
 */
function Page({ opening }: { opening: number }): ReactNode {
  const overview = useSession((session) => session.overview);
  const [chunk, setChunk] = useState<{ Workspace?: typeof Workspace; error?: unknown }>({});

  useEffect(() => {
    import('./shell/Workspace').then(
      (module) => setChunk({ Workspace: module.Workspace }),
      (error: unknown) => setChunk({ error }),
    );
  }, []);
  useEffect(() => {
    if (!overview) prepareConnection();
  }, [overview]);

  if (chunk.error) throw chunk.error;
  return overview && chunk.Workspace ? <chunk.Workspace key={opening} overview={overview} /> : <StartPage />;
}
