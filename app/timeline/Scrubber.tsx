import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { timeInWords } from '../../src/core/api';
import { endOf, momentIndexAt } from '../playback/pace';
import type { Playback } from '../playback/store';
import { usePlayback, useResolution, useSession, useShownSpan, useStage } from '../session/hooks';
import { clockText, shareOf, ticksOf } from './axis';
import type { Span } from './lanes';

const MOST_TICKS = 9;
/** The slider's own resolution. The playhead that is seen moves smoothly. */
const NOTCHES = 1000;

const KEYS = new Map<string, 'back' | 'forwards'>([
  ['ArrowRight', 'forwards'],
  ['ArrowUp', 'forwards'],
  ['ArrowLeft', 'back'],
  ['ArrowDown', 'back'],
]);

export function Scrubber(): ReactNode {
  const end = usePlayback(({ moments }) => endOf(moments));
  const shown = useShownSpan();
  const resolution = useResolution();
  const isBrief = useStage(({ picture }) => picture?.resolution === 1 && end < 1);
  return (
    <div className="scrubber">
      <div className="scrubber-axis cover" aria-hidden="true">
        {!resolution && end > 0 && (
          <span>Order only: {isBrief ? 'all within the log’s first second' : 'no duration is known'}</span>
        )}
        {resolution &&
          ticksOf(shown, MOST_TICKS, resolution).map((tick) => (
            <span key={tick} style={{ left: `${100 * shareOf(tick, shown)}%` }}>
              {clockText(tick, end, resolution)}
            </span>
          ))}
      </div>
      <Retries shown={shown} />
      <Slider end={end} shown={shown} />
      <Playhead />
    </div>
  );
}

/** Where each later attempt begins. Its name stands on the side that has the room. */
function Retries({ shown }: { shown: Span }): ReactNode {
  const retries = useStage(({ picture }) => picture?.retries);
  return retries?.map(({ attempt, start }) => {
    const share = shareOf(start, shown);
    const place = share < 0.5 ? { left: `${100 * share}%` } : { right: `${100 * (1 - share)}%` };
    return (
      share >= 0 &&
      share <= 1 && (
        <span key={start} className="scrubber-retry" data-side={share < 0.5 ? 'after' : 'before'} style={place}>
          attempt {attempt}
        </span>
      )
    );
  });
}

function Slider({ end, shown }: { end: number; shown: Span }): ReactNode {
  const { playback } = useSession();
  const resolution = useResolution();
  const inWords = (seconds: number): string => timeInWords(seconds, resolution === 1 ? { wholeSeconds: true } : {});
  const moments = usePlayback((state) => state.moments);
  // Coarse while playing, so that neither React nor a screen reader is kept busy.
  const time = usePlayback(({ time: now, playing }) =>
    playing ? Math.floor((now / end) * 20) * (end / 20) || 0 : now,
  );
  const step = (event: KeyboardEvent): void => {
    const direction = KEYS.get(event.key);
    if (!direction) return;
    event.preventDefault();
    playback.step(direction);
  };
  return (
    <input
      type="range"
      aria-label="Playhead"
      aria-valuetext={
        resolution
          ? `${inWords(time)} of ${inWords(end)}`
          : `moment ${momentIndexAt(moments, time) + 1} of ${moments.length}`
      }
      max={NOTCHES}
      value={Math.round(shareOf(time, shown) * NOTCHES)}
      disabled={end === 0}
      onChange={(event) =>
        playback.seek(shown.start + (event.target.valueAsNumber / NOTCHES) * (shown.end - shown.start))
      }
      onKeyDown={step}
    />
  );
}

/** Moved by a transform, outside React, so that a frame costs no render and no layout. */
export function Playhead(): ReactNode {
  const { playback } = useSession();
  const element = useRef<HTMLDivElement>(null);
  const shown = useShownSpan();
  useEffect(() => {
    const move = ({ time }: Playback): void => {
      element.current?.style.setProperty('transform', `translateX(${100 * Math.min(1, shareOf(time, shown))}%)`);
    };
    move(playback.state);
    return playback.subscribe(move);
  }, [playback, shown]);
  return (
    <div className="playhead-rail cover" aria-hidden="true">
      <div className="playhead" ref={element} />
    </div>
  );
}
