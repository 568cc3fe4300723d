import type { ReactNode } from 'react';
import { plural, type BlockId } from '../../src/core/api';
import { FixCard } from '../inspector/Fixes';
import { useAudit, useQuery, useSession, useView } from '../session/hooks';
import type { Tab } from '../session/panels';
import { isFiltered, selectionOf } from '../session/view';
import { Button } from '../ui/Button';
import { Icon } from '../ui/Icon';
import { SelectLink } from '../ui/Links';
import { Paragraph, Prose } from '../ui/Prose';
import { ShortList } from '../ui/ShortList';
import { DestroyingEdits, PLAY_HINT, ReplacementFacts } from './parts';
import { isHazard, type AuditReport, type ReplacementView } from './report';

const LISTS = { hazards: Hazards, fixes: Fixes, exposures: Exposures };

/** Cut down to the blocks that pass the filters. */
export function useFilteredReport(): AuditReport | null {
  const report = useAudit((audit) => audit.report);
  const filters = useView((view) => (report && isFiltered(view) ? view.filters : null));
  const passing = useQuery('blocksPassing', filters);
  if (!report || !passing) return report;
  const passes = ({ block }: { block: BlockId }): boolean => passing.has(block);
  return {
    ...report,
    rows: report.rows.filter(passes),
    exposures: report.exposures.filter(passes),
    fixes: report.fixes?.filter(({ blocks }) => blocks.some((block) => passing.has(block))) ?? null,
  };
}

export function auditCounts(report: AuditReport | null): Partial<Record<Tab, number>> {
  if (!report) return {};
  const { rows, fixes, exposures } = report;
  return { hazards: rows.filter(isHazard).length, fixes: fixes?.length, exposures: exposures.length };
}

export function AuditList({ tab }: { tab: keyof typeof LISTS }): ReactNode {
  const report = useFilteredReport();
  const List = LISTS[tab];
  if (!report) return <p className="list-empty muted">This list waits for the audit.</p>;
  return (
    <div className="scroller">
      <List report={report} />
    </div>
  );
}

function Hazards({ report: { rows, rejected, limits } }: { report: AuditReport }): ReactNode {
  const harmless = rows.filter((row) => !isHazard(row));
  const spreading = harmless.filter(({ spreads }) => spreads);
  const alone = harmless.length - spreading.length;
  return (
    <>
      <Cautions title="Take note" lines={limits} />
      <Cautions title="What pulumi-hcl would reject" lines={rejected} />
      <Replacements title="If this is replaced" rows={rows.filter(isHazard)} limit={50} />
      <Replacements title="Other replacements that spread" rows={spreading} limit={3} />
      {alone > 0 && (
        <p className="list-empty muted">
          {plural(alone, 'other block replaces', 'other blocks replace')} nothing else.
        </p>
      )}
    </>
  );
}

function Cautions({ title, lines }: { title: string; lines: string[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <section className="audit-cautions tight-stack" aria-label={title}>
      <h2 className="eyebrow">{title}</h2>
      <ShortList items={lines} limit={3}>
        {(line) => <Prose text={line} />}
      </ShortList>
    </section>
  );
}

function Replacements({ title, rows, limit }: { title: string; rows: ReplacementView[]; limit: number }): ReactNode {
  const { audit, stage } = useSession();
  if (rows.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2 className="audit-heading eyebrow">{title}</h2>
      <ShortList items={rows} limit={limit} className="audit-rows">
        {(row) => (
          <button
            type="button"
            className="audit-row row-card stack hoverable"
            title={PLAY_HINT}
            onClick={() => void audit.play(row.settings)}
            onPointerEnter={() => stage.pointAtInstance(row.tried)}
            onPointerLeave={() => stage.pointAt(null)}
          >
            <strong className="row-line">
              <span className="grow">
                <Prose text={row.address} />
              </span>
              <Icon name="play" />
            </strong>
            <ReplacementFacts row={row} brief />
          </button>
        )}
      </ShortList>
    </section>
  );
}

function Fixes({ report: { fixes, rows } }: { report: AuditReport }): ReactNode {
  const { audit } = useSession();
  if (!rows.some(isHazard)) return <p className="list-empty muted">No hazard was found, so there is nothing to fix.</p>;
  if (fixes?.length === 0)
    return <p className="list-empty muted">No edit that was tried removes a hazard without bringing another.</p>;
  return (
    <div className="audit-entry stack">
      {fixes?.map((fix, index) => (
        <FixCard key={fix.hcl} fix={fix} place={index + 1}>
          <Paragraph className="guess-question" text={fix.gain} />
        </FixCard>
      )) ?? (
        <>
          <p className="muted">The stack is large, so no fix was tried.</p>
          <Button onClick={() => audit.tryFixes()}>Look for fixes</Button>
        </>
      )}
    </div>
  );
}

function Exposures({ report: { exposures } }: { report: AuditReport }): ReactNode {
  return (
    <>
      <p className="audit-entry muted">
        {exposures.length > 0 ? 'The edits that would destroy what holds data.' : 'Nothing here is known to hold data.'}{' '}
        To ask about another resource, search for it or select it in the graph.
      </p>
      <ShortList items={exposures} limit={30} className="audit-rows">
        {(exposure) => (
          <section className="audit-entry tight-stack" aria-label={exposure.address}>
            <h2>
              <SelectLink to={selectionOf(exposure.address, exposure.instances)}>
                <Prose text={exposure.address} />
              </SelectLink>
            </h2>
            <DestroyingEdits exposure={exposure} />
          </section>
        )}
      </ShortList>
    </>
  );
}
