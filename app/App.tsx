import { lazy, Suspense, type ReactNode } from 'react';
import { LoadStatus } from './shell/LoadStatus';
import { StartPage } from './start/StartPage';
import { useSession } from './store/session';
import { Boundary } from './ui/Boundary';

const Workspace = lazy(async () => ({ default: (await import('./shell/Workspace')).Workspace }));

export function App(): ReactNode {
  const overview = useSession((session) => session.overview);
  const opening = useSession((session) => session.opening);
  return (
    <>
      <Boundary name="The page" resetKey={opening}>
        <Suspense>{overview ? <Workspace key={opening} overview={overview} /> : <StartPage />}</Suspense>
      </Boundary>
      <LoadStatus />
    </>
  );
}
