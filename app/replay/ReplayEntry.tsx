import type { ReactNode } from 'react';
import type { InstanceId, ReplayItem } from '../../src/core/api';
import { useSession, useView } from '../session/hooks';
import { Badge, BasisTag, type Tone } from '../ui/Badge';
import { Prose } from '../ui/Prose';

const TONES: Record<string, Tone> = {
  missing: 'danger',
  lost: 'danger',
  doubled: 'warning',
  deposed: 'warning',
  tainted: 'warning',
};

function Tag({ tag }: { tag: string }): ReactNode {
  if (tag === 'assumed' || tag === 'known' || tag === 'observed') return <BasisTag basis={tag} />;
  return <Badge tone={TONES[tag]}>{tag}</Badge>;
}

/** One sentence of the report. It selects its resource and moves the playhead, where it has them. */
export function ReplayEntry({ item, recorded }: { item: ReplayItem; recorded: boolean }): ReactNode {
  const { analysis, playback, view } = useSession();
  const { text, tag, quote, instance, time } = item;
  const selected = useView(({ selection }) => selection?.kind === 'instance' && selection.instance === instance);
  async function show(shown: InstanceId): Promise<void> {
    view.select({ kind: 'instance', instance: shown });
    if (time === undefined) return;
    // The time is one of the recording's.
    if (recorded && !analysis.state.settings.replay) await analysis.editSettings({ replay: true });
    playback.seekToEvent(time);
  }
  const sentence = (
    <>
      {tag && <Tag tag={tag} />} <Prose text={text} />
    </>
  );
  return (
    <li>
      {instance === undefined ? (
        <p className="replay-item">{sentence}</p>
      ) : (
        <button type="button" className="replay-item" aria-current={selected} onClick={() => void show(instance)}>
          {sentence}
        </button>
      )}
      {quote && <samp className="replay-quote mono">{quote}</samp>}
    </li>
  );
}
