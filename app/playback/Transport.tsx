import { useEffect, useState, type ReactNode } from 'react';
import { ToolButton } from '../stage/ToolButton';
import { seek, SPEEDS, stepBack, stepForwards, togglePlaying, usePlayback } from '../store/playback';
import { clockText } from '../timeline/axis';
import { endOf } from './pace';
import './playback.css';

/** Milliseconds. */
const SAMPLE_EVERY = 120;

export function Transport({ estimated }: { estimated: boolean }): ReactNode {
  const playing = usePlayback((playback) => playback.playing);
  const idle = usePlayback((playback) => endOf(playback.moments) === 0);
  return (
    <div className="transport" role="toolbar" aria-label="Playback">
      <ToolButton
        label="Go to the start"
        sign="M3.5 3.5v9M12.5 3.5 6.5 8l6 4.5z"
        solid
        disabled={idle}
        onClick={() => seek(0)}
      />
      <ToolButton label="Step back" sign="M10 3.5 5.5 8l4.5 4.5" disabled={idle} onClick={stepBack} />
      <ToolButton
        label={playing ? 'Pause' : 'Play'}
        sign={playing ? 'M4.5 3.5h1.5v9H4.5zM10 3.5h1.5v9H10z' : 'M5 3.2l7.6 4.8L5 12.8z'}
        variant="primary"
        solid
        disabled={idle}
        onClick={togglePlaying}
      />
      <ToolButton label="Step forwards" sign="M6 3.5 10.5 8 6 12.5" disabled={idle} onClick={stepForwards} />
      <SpeedChooser />
      <Readout estimated={estimated} />
    </div>
  );
}

function SpeedChooser(): ReactNode {
  const speed = usePlayback((playback) => playback.speed);
  const realTime = usePlayback((playback) => playback.realTime);
  const choose = (value: string): void =>
    usePlayback.setState({ speed: parseFloat(value), realTime: value.endsWith('real') });
  return (
    <select
      className="speed"
      aria-label="Speed"
      value={`${speed}${realTime ? ' real' : ''}`}
      onChange={(event) => choose(event.target.value)}
    >
      <optgroup label="Paced for watching">
        {SPEEDS.map((factor) => (
          <option key={factor} value={factor}>
            {factor}×
          </option>
        ))}
      </optgroup>
      <optgroup label="By the clock">
        {SPEEDS.map((factor) => (
          <option key={factor} value={`${factor} real`}>
            {factor === 1 ? 'Real time' : `${factor}× real`}
          </option>
        ))}
      </optgroup>
    </select>
  );
}

function Readout({ estimated }: { estimated: boolean }): ReactNode {
  const end = usePlayback(({ moments }) => endOf(moments));
  const now = clockText(useReadableTime(), end);
  return (
    <span className="readout" data-testid="clock" title={estimated ? 'Durations are estimates' : 'Measured'}>
      {now}
      <span className="muted">
        {' / '}
        {estimated && '≈'}
        {clockText(end, end)}
      </span>
    </span>
  );
}

/** While playing, figures that changed on every frame could not be read, and would repaint the page as often. */
function useReadableTime(): number {
  const resting = usePlayback(({ time, playing }) => (playing ? null : time));
  const [sampled, setSampled] = useState(0);
  useEffect(() => {
    let last = -Infinity;
    return usePlayback.subscribe(({ time, playing }, before) => {
      if (!playing || (before.playing && performance.now() - last < SAMPLE_EVERY)) return;
      last = performance.now();
      setSampled(time);
    });
  }, []);
  return resting ?? sampled;
}
