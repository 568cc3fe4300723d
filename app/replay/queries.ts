import {
  replaySections,
  whyNotReplayed,
  type Model,
  type ReplayAccount,
  type ReplayItem,
  type ReplaySection,
  type Side,
} from '../../src/core/api';
import type { WorkerState } from '../worker/state';

export interface SectionView extends ReplaySection {
  /** `items` holds only the first few. */
  total: number;
}

export interface AccountView extends Omit<ReplayAccount, 'sections'> {
  recorded: boolean;
  status: 'succeeded' | 'failed' | 'cut-off' | null;
  startedAt: number | null;
  sections: SectionView[];
}

export interface ReplayView {
  accounts: AccountView[];
  /** Sentences about the logs that are loaded but not played just now. */
  paused: string[];
  /** Whether there is both a recording and a prediction to choose between. */
  switchable: boolean;
}

/** How many items to send of each section, by `<side> <kind>`. */
export type Lengths = Record<string, number>;

const FIRST_ITEMS = 5;
const LONGEST_QUOTE = 4000;

function shortened(item: ReplayItem): ReplayItem {
  return item.quote && item.quote.length > LONGEST_QUOTE
    ? { ...item, quote: `${item.quote.slice(0, LONGEST_QUOTE)}…` }
    : item;
}

function sectionView(side: Side, section: ReplaySection, lengths: Lengths): SectionView {
  const length = lengths[`${side} ${section.kind}`] ?? FIRST_ITEMS;
  // A button that reveals one item takes as much room as the item.
  const items = section.items.length <= length + 1 ? section.items : section.items.slice(0, length);
  return { ...section, items: items.map(shortened), total: section.items.length };
}

/** The log of an engine, or else its preview. */
export function recordingOf({ recordings }: Model, side: Side): { file: string } | undefined {
  return recordings[side] ?? (side === 'pulumi' ? recordings.preview : undefined);
}

export const replayQueries = {
  replayReport({ analysis }: WorkerState, lengths: Lengths): ReplayView {
    const { model, settings, replays, sides } = analysis;
    const shown = replaySections(analysis).filter(({ side }) => sides.includes(side));
    const accounts = shown.map(({ sections, ...account }) => ({
      ...account,
      recorded: replays[account.side]?.run.recorded ?? false,
      status: replays[account.side]?.status ?? null,
      startedAt: replays[account.side]?.log?.startedAt ?? null,
      sections: sections.map((section) => sectionView(account.side, section, lengths)),
    }));
    // The list is narrow, and a failure is what the reader came for.
    accounts.sort((a, b) => Number(b.status === 'failed') - Number(a.status === 'failed'));
    const paused = sides.flatMap((side) => {
      const file = recordingOf(model, side)?.file;
      return file === undefined || replays[side] ? [] : `${file} is not shown while ${whyNotReplayed(settings, side)}.`;
    });
    return { accounts, paused, switchable: model.plan !== null && accounts.some(({ recorded }) => recorded) };
  },
};
