import { useEffect, useState, type ReactNode } from 'react';
import { progressInWords, type Fix } from '../../src/core/api';
import { usePlayground, useSession, useTurns } from '../session/hooks';
import { Button } from '../ui/Button';
import { CodeBlock } from '../ui/CodeBlock';
import { Paragraph } from '../ui/Prose';
import { Working } from '../ui/Working';
import { Section } from './parts';

interface FixesProps {
  /** The id of a finding or a difference. */
  claim: string;
  advice: string;
}

/** Each fix is a further analysis, which keeps the worker busy. So they are tried once the graphs show the selection. */
export function Fixes({ claim, advice }: FixesProps): ReactNode {
  const { stage } = useSession();
  const [drawn, setDrawn] = useState(false);
  useEffect(() => void stage.updating.then(() => setDrawn(true)), [stage]);
  return <Section title="What to do">{drawn && <TriedFixes claim={claim} advice={advice} />}</Section>;
}

function TriedFixes({ claim, advice }: FixesProps): ReactNode {
  const turn = useTurns('fixesTurn', claim);
  if (!turn) return <Working text="Trying fixes" />;
  if ('progress' in turn)
    return <Working text={progressInWords({ task: 'fixes', ...turn.progress })} {...turn.progress} />;
  const fixes = turn.result;
  if (fixes.length === 0) return <Paragraph text={advice} />;
  return (
    <>
      {fixes.map((fix, index) => (
        <FixCard key={fix.hcl} fix={fix} place={index + 1} />
      ))}
      <Paragraph className="muted" text={`Otherwise: ${advice}`} />
    </>
  );
}

export function FixCard({ fix, place, children }: { fix: Fix; place: number; children?: ReactNode }): ReactNode {
  const { analysis, playground } = useSession();
  const hasEditor = usePlayground(({ versions }) => versions !== null);
  return (
    <section className="fix stack" aria-label={`Fix ${place}`}>
      {children}
      <Paragraph text={fix.text} />
      <CodeBlock code={fix.hcl} label="the fix" />
      <Button icon="play" onClick={() => analysis.tryEdits(fix.edits)}>
        Try it
      </Button>
      {hasEditor && (
        <Button variant="primary" onClick={() => void playground.writeFix(fix.hcl)}>
          Write it into the source
        </Button>
      )}
    </section>
  );
}
