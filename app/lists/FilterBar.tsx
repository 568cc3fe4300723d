import type { ReactNode } from 'react';
import type { Action } from '../../src/core/api';
import { useAnalysis, useQuery, useSession, useSpeaksPulumi, useView } from '../session/hooks';
import { NO_FILTERS, type Filters } from '../session/view';
import { ACTION_WORDS } from '../ui/action-words';
import { Button } from '../ui/Button';
import { Checkbox } from '../ui/fields';
import { Icon } from '../ui/Icon';
import { Menu } from '../ui/Menu';
import type { FilterChoices } from './queries';

const FIELDS = { actions: 'Action', modules: 'Module', types: 'Type', providers: 'Provider' } as const;
const ONLY = { differences: 'With a difference', findings: 'With a finding' } as const;

function wordsFor(field: keyof Filters, value: string, choices: FilterChoices | undefined): string {
  if (field === 'only') return ONLY[value as keyof typeof ONLY];
  return field === 'actions' ? ACTION_WORDS[value as Action].done : (choices?.titles.get(value) ?? value);
}

export function FilterMenus(): ReactNode {
  const { view } = useSession();
  const filters = useView((view) => view.filters);
  const choices = useQuery('filterChoices');
  const names = useSpeaksPulumi() ? { ...FIELDS, modules: 'Component' } : FIELDS;
  const compares = useAnalysis(({ settings }) => settings.only === null);
  // An audit has no change, and so no actions, differences or findings.
  const isAudit = useAnalysis(({ overview }) => overview?.isAudit);
  const fields = (Object.keys(FIELDS) as (keyof typeof FIELDS)[]).filter((field) => !isAudit || field !== 'actions');
  const flags: (keyof typeof ONLY)[] = isAudit ? [] : compares ? ['differences', 'findings'] : ['findings'];
  return (
    <fieldset className="filter-menus">
      <legend className="visually-hidden">Filters</legend>
      {fields.map((field) => {
        const left = (choices?.[field] ?? []).filter((value) => !(filters[field] as string[]).includes(value));
        const face = (
          <>
            {names[field]} <Icon name="down" />
          </>
        );
        const items = left.map((value) => ({
          label: wordsFor(field, value, choices),
          choose: () => view.toggleFilter(field, value),
        }));
        return <Menu key={field} name={names[field]} face={face} variant="plain" items={items} />;
      })}
      {flags.map((value) => (
        <Checkbox key={value} checked={filters.only.includes(value)} onChange={() => view.toggleFilter('only', value)}>
          {ONLY[value]}
        </Checkbox>
      ))}
    </fieldset>
  );
}

/** The filters in force. They narrow the graphs too, so they always show. */
export function FilterChips(): ReactNode {
  const choices = useQuery('filterChoices');
  const { view } = useSession();
  const filters = useView((view) => view.filters);
  const chips = (Object.keys(filters) as (keyof Filters)[]).flatMap((field) =>
    filters[field].map((value) => ({ field, value, words: wordsFor(field, value, choices) })),
  );
  return (
    <div className="filter-chips cluster">
      {chips.map(({ field, value, words }) => (
        <Button
          key={`${field} ${value}`}
          className="filter-chip"
          aria-label={`Remove filter ${words}`}
          onClick={() => view.toggleFilter(field, value)}
        >
          {words} <Icon name="close" />
        </Button>
      ))}
      {chips.length > 1 && (
        <Button variant="link" onClick={() => view.set({ filters: NO_FILTERS })}>
          Clear all
        </Button>
      )}
    </div>
  );
}
