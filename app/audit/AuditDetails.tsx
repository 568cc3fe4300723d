import type { ReactNode } from 'react';
import { plural, progressInWords, type BlockId, type InstanceId } from '../../src/core/api';
import { Lede, Resources, Section } from '../inspector/parts';
import { useAudit, useQuery, useSession, useTurns } from '../session/hooks';
import { Button } from '../ui/Button';
import { Working } from '../ui/Working';
import { DestroyingEdits, PLAY_HINT, ReplacementFacts } from './parts';
import type { AuditedBlock } from './queries';
import { isHazard } from './report';

/** The inspector of the audit: what replacing the selection would do, and what would destroy it. */
export function AuditDetails({ label, instances }: { label?: string; instances: InstanceId[] }): ReactNode {
  const blocks = useQuery('auditedBlocks', instances);
  const rows = useAudit(({ report }) => report?.rows);
  const [first] = blocks ?? [];
  if (!blocks || !first) return null;
  if (blocks.length === 1) return <BlockDetails {...first} />;

  const hazards = (rows ?? []).filter(isHazard).flatMap((row) => blocks.filter(({ block }) => block === row.block));
  const others = blocks.filter((block) => !hazards.includes(block));
  return (
    <>
      <Lede title={label ?? ''}>
        <p className="muted">{plural(instances.length, 'resource')}</p>
      </Lede>
      <Resources title="Hazards if replaced" resources={hazards.map(({ resource }) => resource)} />
      <Resources title="Resources" resources={others.map(({ resource }) => resource)} />
    </>
  );
}

function BlockDetails({ block, resource: { name, address } }: AuditedBlock): ReactNode {
  const { audit } = useSession();
  const report = useAudit((state) => state.report);
  const row = report?.rows.find((one) => one.block === block);
  return (
    <>
      <Lede title={name} scope={address.slice(0, -name.length)}>
        {!row && (
          <p className="muted">{report ? 'It is only read, so nothing replaces it.' : 'This waits for the audit.'}</p>
        )}
      </Lede>
      {row && (
        <>
          <Section title="If it is replaced">
            <ReplacementFacts row={row} />
            <Button icon="play" onClick={() => void audit.play(row.settings)}>
              {PLAY_HINT}
            </Button>
          </Section>
          <Section title="Edits that would destroy it">
            <Threats block={block} />
          </Section>
        </>
      )}
    </>
  );
}

function Threats({ block }: { block: BlockId }): ReactNode {
  const turn = useTurns('exposureTurn', block);
  if (!turn) return null;
  if ('result' in turn) return <DestroyingEdits exposure={turn.result} />;
  return <Working text={progressInWords(turn.progress)} {...turn.progress} />;
}
