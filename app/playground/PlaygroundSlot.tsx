import { useEffect, useState, type ReactNode } from 'react';
import { usePlayground, useSession } from '../session/hooks';
import { Button } from '../ui/Button';
import type { Playground } from './Playground';
import './playground.css';

/** It takes its place at once, so that the graphs are laid out only once, and the editor loads into it. */
export function PlaygroundSlot(): ReactNode {
  return usePlayground(({ versions }) => versions !== null) && <Slot />;
}

function Slot(): ReactNode {
  const { panels } = useSession();
  const [chunk, setChunk] = useState<{ Playground?: typeof Playground; error?: unknown }>({});
  useEffect(() => {
    import('./Playground').then(
      (module) => setChunk({ Playground: module.Playground }),
      (error: unknown) => setChunk({ error }),
    );
  }, []);
  if (chunk.error) throw chunk.error;
  return (
    <>
      <section className="playground column" aria-label="Playground">
        {chunk.Playground && <chunk.Playground />}
      </section>
      <div className="playground-return playground-bar">
        <Button icon="back" onClick={() => panels.showLists(false)}>
          Back to the editor
        </Button>
      </div>
    </>
  );
}
