import { useEffect, useState, type ReactNode } from 'react';
import { useQuery, useSession } from '../session/hooks';
import { Button } from '../ui/Button';
import { CodeBlock } from '../ui/CodeBlock';
import { Paragraph } from '../ui/Prose';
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
  const { analysis } = useSession();
  const fixes = useQuery('fixesFor', claim);
  if (!fixes) return <p className="muted">Trying fixes…</p>;
  if (fixes.length === 0) return <Paragraph text={advice} />;
  return (
    <>
      {fixes.map(({ text, hcl, edits }, index) => (
        <section key={hcl} className="fix stack" aria-label={`Fix ${index + 1}`}>
          <Paragraph text={text} />
          <CodeBlock code={hcl} label="the HCL" />
          <div>
            <Button icon="play" onClick={() => analysis.tryEdits(edits)}>
              Try it
            </Button>
          </div>
        </section>
      ))}
      <Paragraph className="muted" text={`Otherwise: ${advice}`} />
    </>
  );
}
