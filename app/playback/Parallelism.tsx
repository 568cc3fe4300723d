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
  const isPulumis = useAnalysis(({ overview }) => overview?.plan?.program !== undefined);
  const isUnlimited = isPulumis && parallelism === DEFAULT_SETTINGS.parallelism;
  return (
    <Popover
      name="Parallelism"
      face={isUnlimited ? 'No limit' : `${formatCount(parallelism)} at once`}
      title={`Try another ${isPulumis ? '--parallel' : '-parallelism'}`}
    >
      <div className="parallelism cluster">
        <NumberField
          label="Parallelism"
          value={isUnlimited ? null : parallelism}
          min={1}
          max={MOST_PARALLEL}
          whole
          unit="steps run at once"
          onChange={(value) => void analysis.editSettings({ parallelism: value ?? DEFAULT_SETTINGS.parallelism })}
        />
      </div>
      {isUnlimited && <p className="muted">Pulumi’s own limit depends on the machine, so none is assumed.</p>}
    </Popover>
  );
}
