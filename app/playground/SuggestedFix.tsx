import { useEffect, useState, type ReactNode } from 'react';
import { useAnalysis, useSession, useTurns } from '../session/hooks';
import { Button } from '../ui/Button';
import { Prose } from '../ui/Prose';

/** The best fix for what the headline tells of. It is looked for once the panes have followed the edit. */
export function SuggestedFix(): ReactNode {
  const { stage } = useSession();
  const overview = useAnalysis((analysis) => analysis.overview);
  const [drawn, setDrawn] = useState<typeof overview>(null);
  useEffect(() => void stage.updating.then(() => setDrawn(overview)), [stage, overview]);
  const finding = drawn === overview && !overview?.experiment ? overview?.headline.finding : null;
  return finding && <FixFor finding={finding} />;
}

function FixFor({ finding }: { finding: string }): ReactNode {
  const { playground } = useSession();
  const turn = useTurns('fixesTurn', finding);
  const [fix] = turn && 'result' in turn ? turn.result : [];
  if (!fix) return null;
  return (
    <section className="playground-fix stack" aria-label="Suggested fix">
      <p>
        <strong>A fix.</strong> <Prose text={fix.text} />
      </p>
      <Button onClick={() => void playground.writeFix(fix.hcl)}>Write it into the source</Button>
    </section>
  );
}
