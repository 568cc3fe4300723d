import type { ReactNode } from 'react';
import { GuessCard, useFirstSeenOrder } from '../lists/GuessAnswer';
import type { GuessView } from '../lists/queries';
import type { RowContent } from '../lists/rows';
import { RowView } from '../lists/RowView';
import { useSession } from '../session/hooks';
import { Icon } from '../ui/Icon';
import { ResourceLink } from '../ui/Links';
import { Breakable, Prose } from '../ui/Prose';
import { ShortList, type ShortListProps } from '../ui/ShortList';
import type { ResourceRef } from '../worker/resources';
import type { Related } from './instance-view';

export function Section(props: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className="section" open aria-label={props.title}>
      <summary className="eyebrow strip">
        <Icon name="right" />
        {props.title}
      </summary>
      <div className="stack">{props.children}</div>
    </details>
  );
}

/** The top of the inspector: what is selected. */
export function Lede({ title, scope, children }: { title: string; scope?: string; children?: ReactNode }): ReactNode {
  return (
    <div className="lede stack">
      <h2>
        {scope && (
          <span className="lede-scope muted">
            <Breakable text={scope} />
          </span>
        )}
        <Prose text={title} />
      </h2>
      {children}
    </div>
  );
}

/** Left out when it has no items. */
export function ListSection<Item>({ title, ...list }: { title: string } & ShortListProps<Item>): ReactNode {
  if (list.items.length === 0) return null;
  return (
    <Section title={title}>
      <ShortList {...list} />
    </Section>
  );
}

export function Resources({ title, resources }: { title: string; resources: ResourceRef[] }): ReactNode {
  return (
    <ListSection title={title} items={resources} limit={8}>
      {(resource) => <ResourceLink resource={resource} />}
    </ListSection>
  );
}

export function Cards({ title, cards }: { title: string; cards: RowContent[] }): ReactNode {
  const { view } = useSession();
  return (
    <ListSection title={title} items={cards} limit={3}>
      {(card) => (
        <button type="button" className="related-card outlined" onClick={() => void view.goTo(card.selection!)}>
          <RowView row={card} />
        </button>
      )}
    </ListSection>
  );
}

export function RelatedCards({ related }: { related: Related }): ReactNode {
  return (
    <>
      <Cards title="Differences" cards={related.differences} />
      <Cards title="Findings" cards={related.findings} />
    </>
  );
}

export function RestsOn({ guesses }: { guesses: GuessView[] }): ReactNode {
  const title = guesses.length === 1 ? 'Rests on a guess' : 'Rests on guesses';
  return (
    <ListSection title={title} items={useFirstSeenOrder(guesses)} limit={2} className="stack">
      {(guess) => <GuessCard guess={guess} />}
    </ListSection>
  );
}

export function Gone({ what }: { what: string }): ReactNode {
  return (
    <Lede title={`This ${what} is gone`}>
      <p className="muted">Your experiment, your answer or a further file removes it.</p>
    </Lede>
  );
}
