import type { ReactNode } from 'react';
import { useAudit } from '../session/hooks';
import { HeadlineSentence } from '../shell/HeadlineBar';
import { CopyButton } from '../ui/CodeBlock';
import type { Overview } from '../worker/overview';

export function AuditHeadline({ overview: { plan, isPreview, terms } }: { overview: Overview }): ReactNode {
  const when = plan?.program && !isPreview ? 'As the stack stands.' : `After this ${terms.plan} is applied.`;
  const report = useAudit((audit) => audit.report);
  return (
    <section
      className={`headline ${report?.headline.severity === 'high' ? 'headline-harm' : ''}`}
      aria-label="Headline"
    >
      {report && (
        <div className="headline-aside">
          <CopyButton text={report.markdown} title="As Markdown, for a migration decision">
            Copy summary
          </CopyButton>
        </div>
      )}
      <div>
        {report ? (
          <HeadlineSentence {...report.headline} />
        ) : (
          <p className="headline-sentence">
            <strong>What would each replacement destroy, on each engine?</strong>
          </p>
        )}
        <p className="muted">
          {when} {report?.headline.totals}
        </p>
      </div>
    </section>
  );
}
