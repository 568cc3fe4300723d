import type { ReactNode } from 'react';
import { DEFAULT_SETTINGS } from '../../src/core/api';
import { useAnalysis, useSession } from '../session/hooks';
import { NumberField } from '../ui/fields';
import { formatCount } from '../ui/format';
import { Popover } from '../ui/Popover';

const MOST_PARALLEL = 100_000;

export function Parallelism(): ReactNode {
  const { analysis } = useSession();
  const parallelism = useAnalysis(({ settings }) => settings.parallelism);
  return (
    <Popover name="Parallelism" face={`${formatCount(parallelism)} at once`} title="Try another -parallelism">
      <div className="parallelism cluster">
        <NumberField
          label="Parallelism"
          value={parallelism}
          min={1}
          max={MOST_PARALLEL}
          whole
          unit="steps run at once"
          onChange={(value) => void analysis.editSettings({ parallelism: value ?? DEFAULT_SETTINGS.parallelism })}
        />
      </div>
    </Popover>
  );
}
