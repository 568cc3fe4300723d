import type { ReactNode } from 'react';
import type { Basis } from '../../src/core/api';
import { GRAPH_SHORTCUTS } from '../graph/keyboard';
import { noteShortcuts } from '../notes/slides';
import { PLAYBACK_SHORTCUTS } from '../playback/Transport';
import { ACTION_KINDS, ACTION_WORDS } from '../ui/action-words';
import { ActionMark, BASIS_MEANINGS, BasisTag } from '../ui/Badge';
import { Dialog } from '../ui/Dialog';
import type { Shortcut } from '../ui/shortcuts';
import { LIST_SHORTCUTS, PAGE_SHORTCUTS } from './shortcuts';
import './dialogs.css';

export function HelpDialog({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog title="Help and shortcuts" wide onClose={onClose}>
      <div className="dialog-sections stack">
        <p>
          Each pane plays one engine’s apply. Select anything to see why it happens, and to try a fix. Without a log,
          times are estimates.
        </p>
        <div className="help-columns">
          <Terms title="How sure it is">
            {(Object.keys(BASIS_MEANINGS) as Basis[]).map((basis) => (
              <Term key={basis} term={<BasisTag basis={basis} />} meaning={BASIS_MEANINGS[basis]} />
            ))}
          </Terms>
          <Terms title="Symbols">
            {ACTION_KINDS.map((kind) => (
              <Term key={kind} term={<ActionMark kind={kind} />} meaning={ACTION_WORDS[kind].done} />
            ))}
          </Terms>
          <Keys title="In a list" shortcuts={LIST_SHORTCUTS} />
          <Keys title="Notes" shortcuts={noteShortcuts()} />
          <Keys title="Anywhere" shortcuts={PAGE_SHORTCUTS} />
          <Keys title="Playback" shortcuts={PLAYBACK_SHORTCUTS} />
          <Keys title="In a graph" shortcuts={GRAPH_SHORTCUTS} />
        </div>
      </div>
    </Dialog>
  );
}

function Keys({ title, shortcuts }: { title: string; shortcuts: Shortcut[] }): ReactNode {
  return (
    <Terms title={title}>
      {shortcuts.map(({ keys, does }) => (
        <Term
          key={does}
          term={keys.map((key) => (
            <kbd key={key}>{key}</kbd>
          ))}
          meaning={does}
        />
      ))}
    </Terms>
  );
}

function Terms({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section>
      <h3 className="eyebrow">{title}</h3>
      <dl>{children}</dl>
    </section>
  );
}

function Term({ term, meaning }: { term: ReactNode; meaning: string }): ReactNode {
  return (
    <div>
      <dt>{term}</dt>
      <dd>{meaning}</dd>
    </div>
  );
}
