import type { ReactNode } from 'react';
import { useQuery } from '../store/query';
import { NO_FILTERS, useView, type Filters } from '../store/view';
import { Button } from '../ui/Button';
import { Icon } from '../ui/Icon';
import './lists.css';

const FIELDS = { actions: 'Action', modules: 'Module', types: 'Type', providers: 'Provider' } as const;
const ONLY = { differences: 'With a difference', findings: 'With a finding' } as const;

function toggle(field: keyof Filters, value: string): void {
  useView.setState(({ filters }) => {
    const values: string[] = filters[field];
    const next = values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
    return { filters: { ...filters, [field]: next } };
  });
}

function wordsFor(field: keyof Filters, value: string): string {
  if (field === 'only') return ONLY[value as keyof typeof ONLY];
  return field === 'actions' && value === 'none' ? 'unchanged' : value;
}

export function FilterMenus(): ReactNode {
  const filters = useView((view) => view.filters);
  const choices = useQuery('filterChoices');
  return (
    <fieldset className="filter-menus">
      <legend className="visually-hidden">Filters</legend>
      {(Object.keys(FIELDS) as (keyof typeof FIELDS)[]).map((field) => (
        <select
          key={field}
          aria-label={FIELDS[field]}
          value=""
          disabled={choices?.[field].length === 0}
          onChange={(event) => toggle(field, event.target.value)}
        >
          <option value="">{FIELDS[field]}</option>
          {choices?.[field]
            .filter((value) => !(filters[field] as string[]).includes(value))
            .map((value) => (
              <option key={value} value={value}>
                {wordsFor(field, value)}
              </option>
            ))}
        </select>
      ))}
      {(Object.keys(ONLY) as (keyof typeof ONLY)[]).map((value) => (
        <label key={value}>
          <input type="checkbox" checked={filters.only.includes(value)} onChange={() => toggle('only', value)} />
          {ONLY[value]}
        </label>
      ))}
    </fieldset>
  );
}

/** The filters in force. They narrow the graphs too, so they always show. */
export function FilterChips(): ReactNode {
  const filters = useView((view) => view.filters);
  const chips = (Object.keys(filters) as (keyof Filters)[]).flatMap((field) =>
    filters[field].map((value) => ({ field, value, words: wordsFor(field, value) })),
  );
  if (chips.length === 0) return null;
  return (
    <div className="filter-chips cluster">
      {chips.map(({ field, value, words }) => (
        <Button
          key={`${field} ${value}`}
          className="filter-chip"
          aria-label={`Remove filter ${words}`}
          onClick={() => toggle(field, value)}
        >
          {words} <Icon name="close" />
        </Button>
      ))}
      {chips.length > 1 && (
        <Button variant="link" onClick={() => useView.setState({ filters: NO_FILTERS })}>
          Clear all
        </Button>
      )}
    </div>
  );
}

export function useIsFiltered(): boolean {
  return useView(({ filters }) => Object.values(filters).some((values: unknown[]) => values.length > 0));
}
