import type { ReactNode } from 'react';
import { useQuery, useSession } from '../session/hooks';
import { Button } from '../ui/Button';
import { CodeBlock } from '../ui/CodeBlock';
import { Paragraph } from '../ui/Prose';
import { Section } from './parts';

/** The fixes for a finding or a difference, or else its advice. Each is a further analysis, so they arrive late. */
export function Fixes({ claim, advice }: { claim: string; advice: string }): ReactNode {
  const { analysis } = useSession();
  const fixes = useQuery('fixesFor', claim);
  return (
    <Section title="What to do">
      {!fixes && <p className="muted">Trying fixes…</p>}
      {fixes?.map(({ text, hcl, edits }, index) => (
        <div key={hcl} className="outlined stack" role="group" aria-label={`Fix ${index + 1}`}>
          <Paragraph text={text} />
          <CodeBlock code={hcl} label="the HCL" />
          <div>
            <Button onClick={() => analysis.tryEdits(edits)}>Try it</Button>
          </div>
        </div>
      ))}
      {fixes && advice && <Paragraph className={fixes.length > 0 ? 'muted' : undefined} text={advice} />}
    </Section>
  );
}
