/** What the audit's lists and its inspector share. */
import type { ReactNode } from 'react';
import { capitalise } from '../../src/core/api';
import { SEVERITY_TONES } from '../lists/rows';
import { useSession } from '../session/hooks';
import { Badge, BasisTag } from '../ui/Badge';
import { Icon } from '../ui/Icon';
import { Prose } from '../ui/Prose';
import { ShortList } from '../ui/ShortList';
import { HARM_WORDS, type ExposureView, type ReplacementView } from './report';

export const PLAY_HINT = 'Play it side by side';

/** A `brief` one leaves out what else is replaced, where there is a harm to tell. */
export function ReplacementFacts({ row, brief }: { row: ReplacementView; brief?: boolean }): ReactNode {
  const { harms, severity, basis, sentence, reach, cause } = row;
  const tone = severity === 'none' ? 'neutral' : SEVERITY_TONES[severity];
  return (
    <>
      <span className="row-facts cluster">
        {harms.map((harm) => (
          <Badge key={harm} tone={harm === 'difference' ? harm : tone}>
            {HARM_WORDS[harm]}
          </Badge>
        ))}
        <BasisTag basis={basis} />
      </span>
      {sentence && (
        <span>
          <Prose text={sentence} />
        </span>
      )}
      {[...(brief && sentence ? [] : reach), cause].map((line) => (
        <span key={line} className="muted">
          <Prose text={line} />
        </span>
      ))}
    </>
  );
}

export function DestroyingEdits({ exposure: { edits } }: { exposure: ExposureView }): ReactNode {
  const { audit } = useSession();
  if (edits.length === 0) return <p className="muted">No edit but its removal was found.</p>;
  return (
    <ShortList items={edits} limit={6} className="audit-edits">
      {({ text, basis, settings }) => (
        <button type="button" className="hoverable" title={PLAY_HINT} onClick={() => void audit.play(settings)}>
          <Icon name="play" />
          <span>
            <Prose text={text.startsWith('its') ? capitalise(text) : text} />{' '}
            {basis === 'assumed' && <BasisTag basis={basis} />}
          </span>
        </button>
      )}
    </ShortList>
  );
}
