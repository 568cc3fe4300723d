import type { ReactNode } from 'react';
import { useAnalysis, useSession } from '../session/hooks';
import { Choice } from '../ui/fields';

/** Between what this plan does, and what any later replacement would. */
export function ModeSwitch({ name }: { name: string }): ReactNode {
  const { audit } = useSession();
  const afterApply = useAnalysis(({ settings }) => settings.afterApply);
  return (
    <Choice
      label="View"
      options={[
        { value: false, label: name },
        { value: true, label: 'Audit' },
      ]}
      value={afterApply}
      onChange={(audits) => void (audits ? audit.showAudit() : audit.showPlan())}
    />
  );
}
