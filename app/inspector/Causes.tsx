import { useState, type ReactNode } from 'react';
import { plural, type InstanceId } from '../../src/core/api';
import { selectionOf } from '../session/view';
import { Button } from '../ui/Button';
import { ResourceLink, SelectLink } from '../ui/Links';
import { Prose } from '../ui/Prose';
import { ShortList } from '../ui/ShortList';
import type { DecisionView } from './instance-view';
import { Section } from './parts';

/** A longer chain shows its two ends until asked. */
const LINKS_AT_EACH_END = 6;

/** Each engine's chain of reasons, from the first cause down. Where they agree it is told once. */
export function Causes({ decisions, selected }: { decisions: DecisionView[]; selected: InstanceId }): ReactNode {
  const told = decisions.filter(({ chain, consequences }) => chain.length + consequences.length > 0);
  if (told.length === 0) return null;
  const stories = new Set(told.map((decision) => JSON.stringify([decision.chain, decision.otherReasons])));
  const shared = told.length > 1 && stories.size === 1;
  const causesAlike =
    told.length > 1 && new Set(told.map((decision) => decision.consequences.toSorted().join())).size === 1;

  return (
    <Section title="Why">
      {(shared ? told.slice(0, 1) : told).map((decision) => (
        <div key={decision.side} className="stack">
          <h3>{shared ? 'On both engines' : `On ${decision.label}`}</h3>
          <Chain chain={decision.chain} selected={selected} />
          {decision.otherReasons.length > 0 && (
            <details className="disclosure muted">
              <summary>{plural(decision.otherReasons.length, 'further reason')}</summary>
              <ShortList items={decision.otherReasons}>{(reason) => <Prose text={reason} />}</ShortList>
            </details>
          )}
        </div>
      ))}
      {(causesAlike ? [{ ...told[0]!, label: 'both engines' }] : told).map(
        ({ side, label, consequences }) =>
          consequences.length > 0 && (
            <p key={side}>
              On {label} it also changes{' '}
              <SelectLink to={selectionOf(`Also changed on ${label}`, consequences)}>
                {plural(consequences.length, 'resource')}
              </SelectLink>
              .
            </p>
          ),
      )}
    </Section>
  );
}

function Chain({ chain, selected }: { chain: DecisionView['chain']; selected: InstanceId }): ReactNode {
  const [whole, setWhole] = useState(false);
  const skipped = whole ? 0 : Math.max(0, chain.length - 2 * LINKS_AT_EACH_END - 1);
  const links = chain.map(({ resource, text }, index) => {
    if (skipped && index >= LINKS_AT_EACH_END && index < LINKS_AT_EACH_END + skipped) return null;
    const sameResource = chain[index - 1]?.resource.address === resource.address;
    const isSelected = resource.instances[0] === selected;
    return (
      <li key={index} className={sameResource ? 'chain-continues' : undefined}>
        {!sameResource && (
          <div>{isSelected ? <strong>{resource.name}</strong> : <ResourceLink resource={resource} />}</div>
        )}
        <Prose text={text} />
      </li>
    );
  });
  if (skipped) {
    links[LINKS_AT_EACH_END] = (
      <li key="skipped">
        <Button variant="link" className="short-list-more" onClick={() => setWhole(true)}>
          {plural(skipped, 'more link')}…
        </Button>
      </li>
    );
  }
  return <ol className="chain">{links}</ol>;
}
