import { useEffect, useState, type ReactNode } from 'react';
import type { Side } from '../../src/core/api';
import { useAnalysis, usePlayback, useSession, useView } from '../session/hooks';
import { Prose } from '../ui/Prose';
import { momentIndexAt } from './pace';
import type { Caption } from './queries';

/** While playing, a caption stays at least this many milliseconds, however fast the steps come. */
const SHORTEST_STAY = 600;
const SHORTEST_STAY_SCRUBBING = 80;

export function CaptionLine({ side, label }: { side: Side; label: string }): ReactNode {
  const caption = useCaption(side);
  const playing = usePlayback((playback) => playback.playing);
  return (
    <p className="caption" data-testid={`caption-${side}`} aria-live={playing ? 'off' : 'polite'} aria-atomic="true">
      <span>
        <span>
          <span className="visually-hidden">{label}: </span>
          {caption && <Prose text={caption.text} />}
          {caption && caption.alongside > 0 && <span className="muted"> (+{caption.alongside} running)</span>}
        </span>
      </span>
    </p>
  );
}

/** A selected step is told of until the playhead moves on from it. */
function useCaption(side: Side): Caption | null {
  const session = useSession();
  const overview = useAnalysis((analysis) => analysis.overview);
  const chosen = useView(({ selection }) =>
    selection?.kind === 'step' && selection.side === side ? selection.step : null,
  );
  const [caption, setCaption] = useState<Caption | null>(null);

  useEffect(() => {
    const { playback } = session;
    const momentNow = (): number => momentIndexAt(playback.state.moments, playback.state.time);
    const chosenAt = momentNow();
    let told = -1;
    let busy = false;
    let stopped = false;

    const catchUp = async (): Promise<void> => {
      if (busy) return;
      busy = true;
      while (!stopped && told !== momentNow()) {
        told = momentNow();
        const { time, playing } = playback.state;
        const request = { side, time, step: told === chosenAt ? chosen : null };
        // The worker is closed when another plan opens; the panes report any other failure.
        const answer = await session.query('caption', request).catch(() => null);
        if (!stopped) setCaption(answer);
        await new Promise((resolve) => setTimeout(resolve, playing ? SHORTEST_STAY : SHORTEST_STAY_SCRUBBING));
      }
      busy = false;
    };
    void catchUp();
    const unsubscribe = playback.subscribe(() => void catchUp());
    return () => {
      stopped = true;
      unsubscribe();
    };
  }, [session, overview, side, chosen]);
  return caption;
}
