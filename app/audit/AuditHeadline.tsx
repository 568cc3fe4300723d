import type { ReactNode } from 'react';
import { useAudit } from '../session/hooks';
import { HeadlineSentence } from '../shell/HeadlineBar';
import { CopyButton } from '../ui/CodeBlock';

export function AuditHeadline(): ReactNode {
  const report = useAudit((audit) => audit.report);
  return (
    <section
      className={`headline cluster ${report?.headline.severity === 'high' ? 'headline-harm' : ''}`}
      aria-label="Headline"
    >
      <div className="headline-text">
        {report ? (
          <HeadlineSentence {...report.headline} />
        ) : (
          <p className="headline-sentence">What would each replacement destroy, on each engine?</p>
        )}
        <p className="muted">The stack as it stands once this plan is applied. {report?.headline.totals}</p>
      </div>
      {report && (
        <CopyButton text={report.markdown} title="As Markdown, for a migration decision">
          Copy summary
        </CopyButton>
      )}
    </section>
  );
}
