export interface Figure {
  measure: string;
  /** What was measured, in words and units. */
  detail: string;
  value: number;
  unit: string;
  target: number;
  /** The target is a floor rather than a ceiling. */
  atLeast?: true;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

export function ratio(measure: string, ours: number, theirs: number, unit: string, target: number): Figure {
  return {
    measure,
    detail: `${Math.round(ours)} against ${Math.round(theirs)} ${unit}`,
    value: ours / theirs,
    unit: '×',
    target,
  };
}

function isMet({ value, target, atLeast }: Figure): boolean {
  return atLeast ? value >= target : value <= target;
}

export function tableOf(figures: readonly Figure[]): string {
  const rows = figures.map((figure) => {
    const { measure, detail, value, unit, target, atLeast } = figure;
    const shown = `${value.toFixed(unit === '×' ? 2 : 0)}${unit}`;
    return `| ${measure} | ${shown} | ${detail} | ${atLeast ? '≥' : '≤'} ${target}${unit} | ${isMet(figure) ? 'met' : '**missed**'} |`;
  });
  return ['| Measure | Result | From | Target | |', '|---|---|---|---|---|', ...rows].join('\n');
}
