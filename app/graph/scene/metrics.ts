/** A few nodes get room for full addresses and words; more get small type; many get short labels too. */
export type Density = 'roomy' | 'plain' | 'compact';

/** Nothing in the picture is smaller, and it never opens below a zoom of 1. */
export const SMALL_TEXT = 11;
export const LABEL_WEIGHT = 600;
export const BOX_HEADER = 20;
export const BOX_PADDING = 7;
/** Around the whole picture. */
export const MARGIN = 6;

/** Of the arrow that stands for edges that the files hide. */
export const STUB_LENGTH = 13;

export interface Metrics {
  height: number;
  padding: number;
  labelSize: number;
  /** In characters. */
  longestLabel: number;
  chipWidth: number;
  chipHeight: number;
  /** The longest thing that a single resource's status says. */
  longestStatus: string;
  columnGap: number;
  rowGap: number;
}

const COMPACT: Metrics = {
  height: 32,
  padding: 6,
  labelSize: 11,
  longestLabel: 24,
  chipWidth: 14,
  chipHeight: 13,
  longestStatus: 'left deposed',
  columnGap: 8,
  rowGap: 21,
};

export const METRICS: Record<Density, Metrics> = {
  roomy: {
    height: 52,
    padding: 9,
    labelSize: 13,
    longestLabel: 44,
    chipWidth: 42,
    chipHeight: 18,
    longestStatus: 'destroying · both exist',
    columnGap: 22,
    rowGap: 42,
  },
  plain: { ...COMPACT, longestLabel: 40, columnGap: 12, rowGap: 28 },
  compact: COMPACT,
};

export const CHIP_GAP = 3;

/** The width of a text in the page's font. */
export type Measure = (text: string, size: number, weight?: number) => number;

export function measureIn(fontFamily: string): Measure {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  if (!context) throw new Error('This browser cannot measure text.');
  return (text, size, weight = 400) => {
    context.font = `${weight} ${size}px ${fontFamily}`;
    return context.measureText(text).width;
  };
}
