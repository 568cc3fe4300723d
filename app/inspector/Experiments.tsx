import type { ReactNode } from 'react';
import { DEFAULT_SETTINGS } from '../../src/core/api';
import { useAnalysis, useSession } from '../session/hooks';
import { Checkbox, NumberField } from '../ui/fields';
import type { InstanceView } from './instance-view';
import { Section } from './parts';

const MOST_PARALLEL = 100_000;

type Trial = NonNullable<InstanceView['trial']>;

export function Experiments({ trial }: { trial: InstanceView['trial'] }): ReactNode {
  const { analysis } = useSession();
  const parallelism = useAnalysis(({ settings }) => settings.parallelism);
  const hasPlan = useAnalysis(({ overview }) => Boolean(overview?.plan));
  if (!hasPlan) return null;
  return (
    <Section title="What if">
      <div className="tight-stack">
        {trial && <CreateFirstSwitch trial={trial} />}
        {trial && <ReplaceSwitch trial={trial} />}
        <div className="cluster">
          <NumberField
            label="Parallelism"
            value={parallelism}
            min={1}
            max={MOST_PARALLEL}
            whole
            onChange={(value) => void analysis.editSettings({ parallelism: value ?? DEFAULT_SETTINGS.parallelism })}
          />
          steps run at once
        </div>
      </div>
    </Section>
  );
}

/** `lifecycle` belongs to the block, so this switches all of its instances. */
function CreateFirstSwitch({ trial: { blockAddress, createFirst } }: { trial: Trial }): ReactNode {
  const { analysis } = useSession();
  const triedOn = useAnalysis(({ settings }) => settings.createFirst.includes(blockAddress));
  const triedOff = useAnalysis(({ settings }) => settings.deleteFirst.includes(blockAddress));
  const on = triedOn || (createFirst && !triedOff);

  function flip(): void {
    if (triedOn || triedOff) analysis.stopTrying(blockAddress, 'createFirst', 'deleteFirst');
    else analysis.tryEdits([{ kind: on ? 'delete-first' : 'create-first', address: blockAddress }]);
  }

  return (
    <>
      <Checkbox checked={on} onChange={flip}>
        <code>create_before_destroy</code>
      </Checkbox>
      {triedOff && createFirst && <p className="muted">It still inherits this from a resource that depends on it.</p>}
    </>
  );
}

function ReplaceSwitch({ trial: { address, canReplace } }: { trial: Trial }): ReactNode {
  const { analysis } = useSession();
  const requests = useAnalysis(({ settings }) => settings.replace);
  const requested = requests.includes(address);
  if (!canReplace && !requested) return null;
  const request = (on: boolean): void =>
    on ? void analysis.editSettings({ replace: [...requests, address] }) : analysis.stopTrying(address, 'replace');
  return (
    <Checkbox checked={requested} onChange={request}>
      Replace it with <code>-replace</code>
    </Checkbox>
  );
}
