import type { ReactNode } from 'react';
import { DEFAULT_SETTINGS } from '../../src/core/api';
import { stopTrying, tryOrder } from '../store/choices';
import { updateSettings, useSession } from '../store/session';
import { NumberField } from '../ui/NumberField';
import type { InstanceView } from './instance-view';
import { Section } from './parts';

const MOST_PARALLEL = 100_000;

type Trial = NonNullable<InstanceView['trial']>;

export function Experiments({ trial }: { trial: InstanceView['trial'] }): ReactNode {
  const parallelism = useSession(({ settings }) => settings.parallelism);
  const hasPlan = useSession(({ overview }) => Boolean(overview?.plan));
  if (!hasPlan) return null;
  return (
    <Section title="What if">
      <div className="experiments">
        {trial && <CreateFirstSwitch trial={trial} />}
        {trial && <ReplaceSwitch trial={trial} />}
        <div className="cluster">
          <NumberField
            label="Parallelism"
            value={parallelism}
            min={1}
            max={MOST_PARALLEL}
            whole
            onChange={(value) => void updateSettings({ parallelism: value ?? DEFAULT_SETTINGS.parallelism })}
          />
          steps run at once
        </div>
      </div>
    </Section>
  );
}

/** `lifecycle` belongs to the block, so this switches all of its instances. */
function CreateFirstSwitch({ trial: { blockAddress, createFirst } }: { trial: Trial }): ReactNode {
  const triedOn = useSession(({ settings }) => settings.createFirst.includes(blockAddress));
  const triedOff = useSession(({ settings }) => settings.deleteFirst.includes(blockAddress));
  const on = triedOn || (createFirst && !triedOff);

  function flip(): void {
    if (triedOn || triedOff) stopTrying(blockAddress, 'createFirst', 'deleteFirst');
    else tryOrder(on ? { deleteFirst: [blockAddress] } : { createFirst: [blockAddress] });
  }

  return (
    <>
      <label>
        <input type="checkbox" checked={on} onChange={flip} />
        <code>create_before_destroy</code>
      </label>
      {triedOff && createFirst && (
        <p className="muted">It is still created first, because something that depends on it is.</p>
      )}
    </>
  );
}

function ReplaceSwitch({ trial: { address, canReplace } }: { trial: Trial }): ReactNode {
  const requests = useSession(({ settings }) => settings.replace);
  const requested = requests.includes(address);
  if (!canReplace && !requested) return null;
  return (
    <label>
      <input
        type="checkbox"
        checked={requested}
        onChange={() =>
          requested ? stopTrying(address, 'replace') : void updateSettings({ replace: [...requests, address] })
        }
      />
      Replace it on request
    </label>
  );
}
