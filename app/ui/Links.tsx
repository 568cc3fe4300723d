import type { ReactNode } from 'react';
import { useSession } from '../session/hooks';
import { selectionOf } from '../session/view';
import type { ResourceRef } from '../worker/resources';
import type { StepRef } from '../worker/steps';
import { Button } from './Button';
import { formatCount } from './format';
import { Breakable } from './Prose';

function ResourceName({ resource: { scope, name, instances } }: { resource: ResourceRef }): ReactNode {
  return (
    <>
      {scope && <span className="muted">{scope} › </span>}
      <Breakable text={name} />
      {instances.length > 1 && <span className="muted"> ×{formatCount(instances.length)}</span>}
    </>
  );
}

export function ResourceLink({ resource }: { resource: ResourceRef }): ReactNode {
  const { view } = useSession();
  const { address, instances } = resource;
  return (
    <Button variant="link" title={address} onClick={() => view.select(selectionOf(address, instances))}>
      <ResourceName resource={resource} />
    </Button>
  );
}

/** Selects the step and moves the playhead to its start. */
export function StepLink({ step: { side, id, op, resource } }: { step: StepRef }): ReactNode {
  const { playback, view } = useSession();
  const instance = resource?.instances[0];
  if (!resource || instance === undefined) return <span>{id}</span>;
  const show = (): void => {
    view.select({ kind: 'step', side, step: id, instance });
    void playback.seekToStep(side, id);
  };
  return (
    <Button variant="link" title={id} onClick={show}>
      {op} <ResourceName resource={resource} />
    </Button>
  );
}
