import type { ReactNode } from 'react';
import { useAnalysis, useSession } from '../session/hooks';
import { Choice } from '../ui/fields';

const MODES = [
  { value: false, label: 'Plan' },
  { value: true, label: 'Audit' },
];

/** Between what this plan does, and what any later replacement would. */
export function ModeSwitch(): ReactNode {
  const { audit } = useSession();
  const afterApply = useAnalysis(({ settings }) => settings.afterApply);
  return (
    <Choice
      label="View"
      options={MODES}
      value={afterApply}
      onChange={(audits) => void (audits ? audit.showAudit() : audit.showPlan())}
    />
  );
}
