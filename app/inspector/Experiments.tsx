import type { ReactNode } from 'react';
import { useAnalysis, useSession, useSpeaksPulumi } from '../session/hooks';
import { Checkbox } from '../ui/fields';
import type { InstanceView } from './instance-view';
import { Section } from './parts';

type Trial = NonNullable<InstanceView['trial']>;

export function Experiments({ trial }: { trial: InstanceView['trial'] }): ReactNode {
  if (!trial) return null;
  return (
    <Section title="What if">
      <div className="tight-stack">
        <CreateFirstSwitch trial={trial} />
        <ReplaceSwitch trial={trial} />
      </div>
    </Section>
  );
}

/** `lifecycle` belongs to the block, so this switches all of its instances. */
function CreateFirstSwitch({ trial: { blockAddress, createFirst, isOrderShown } }: { trial: Trial }): ReactNode {
  const { analysis } = useSession();
  const triedOn = useAnalysis(({ settings }) => settings.createFirst.includes(blockAddress));
  const triedOff = useAnalysis(({ settings }) => settings.deleteFirst.includes(blockAddress));
  // An SDK's option says the opposite.
  const isSdk = useSpeaksPulumi();
  const on = triedOn || (createFirst && !triedOff);

  function flip(): void {
    if (triedOn || triedOff) analysis.stopTrying(blockAddress, 'createFirst', 'deleteFirst');
    else analysis.tryEdits([{ kind: on ? 'delete-first' : 'create-first', address: blockAddress }]);
  }

  return (
    <>
      <Checkbox checked={on !== isSdk} onChange={flip}>
        <code>{isSdk ? 'deleteBeforeReplace' : 'create_before_destroy'}</code>
      </Checkbox>
      {!isOrderShown && !triedOff && <p className="muted">The files do not show whether your program sets it.</p>}
      {triedOff && createFirst && !isSdk && (
        <p className="muted">It still inherits this from a resource that depends on it.</p>
      )}
    </>
  );
}

function ReplaceSwitch({ trial: { address, canReplace } }: { trial: Trial }): ReactNode {
  const { analysis } = useSession();
  const requests = useAnalysis(({ settings }) => settings.replace);
  const flag = useAnalysis(({ overview }) => (overview?.plan?.program ? '--replace' : '-replace'));
  const requested = requests.includes(address);
  if (!canReplace && !requested) return null;
  const request = (on: boolean): void =>
    on ? void analysis.editSettings({ replace: [...requests, address] }) : analysis.stopTrying(address, 'replace');
  return (
    <Checkbox checked={requested} onChange={request}>
      Replace it with <code>{flag}</code>
    </Checkbox>
  );
}
