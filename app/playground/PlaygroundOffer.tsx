import type { ReactNode } from 'react';
import { usePlayground, useSession } from '../session/hooks';
import { Button } from '../ui/Button';

/** Goes with the refusal of sources that came without a plan. */
export function PlaygroundOffer(): ReactNode {
  const { playground } = useSession();
  const offered = usePlayground((state) => state.offered);
  if (offered === null) return null;
  return (
    <p className="cluster">
      Or edit it here, and see what the edit would do.
      <Button onClick={() => void playground.startWith(offered)}>Open in the playground</Button>
    </p>
  );
}
