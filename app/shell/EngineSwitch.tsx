import type { ReactNode } from 'react';
import type { Side } from '../../src/core/api';
import { useAnalysis, useSession } from '../session/hooks';
import { laneName } from '../timeline/words';
import { Choice } from '../ui/fields';
import type { Overview } from '../worker/overview';

/** The page's `--only`. */
export function EngineSwitch({ overview: { hasBothEngines, labels } }: { overview: Overview }): ReactNode {
  const { analysis } = useSession();
  const only = useAnalysis(({ settings }) => settings.only);
  if (!hasBothEngines) return null;
  const options: { value: Side | null; label: string }[] = [
    { value: null, label: 'Both' },
    { value: 'opentofu', label: laneName(labels.opentofu) },
    { value: 'pulumi', label: 'Pulumi' },
  ];
  return (
    <Choice
      label="Engines to show"
      options={options}
      value={only}
      onChange={(side) => void analysis.editSettings({ only: side })}
    />
  );
}
