import type { ReactNode } from 'react';
import { useView } from '../session/hooks';
import type { TimelineRow } from './rows';
import { KEY_MEANINGS, keyEntries, type KeyEntry } from './words';

const SWATCHES: Record<KeyEntry, ReactNode> = {
  estimated: <span className="bar op-forget" data-estimated />,
  measured: <span className="bar op-forget" />,
  absent: <span className="span span-absent" />,
  both: <span className="span span-both" />,
  chance: <span className="bar op-forget" data-estimated data-certainty="chance" />,
  inferred: <span className="bar op-forget" data-estimated data-certainty="inferred" />,
  contradicts: <span className="bar op-forget" data-contradicts />,
};

export function TimelineKey({ rows }: { rows: TimelineRow[] }): ReactNode {
  const fades = useView(({ selection, showCriticalPath }) => selection?.kind === 'step' && !showCriticalPath);
  return (
    <ul className="legend muted cluster" aria-label="Key to the timeline">
      {keyEntries(rows.flatMap((row) => row.lanes)).map((entry) => (
        <li key={entry}>
          <span className="timeline-swatch">{SWATCHES[entry]}</span>
          {KEY_MEANINGS[entry]}
        </li>
      ))}
      {fades && <li>Faded steps may run before or after the selected one.</li>}
    </ul>
  );
}
