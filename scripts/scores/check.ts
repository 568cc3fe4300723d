/** One comparison of a prediction with a recording. A score is the share of a measure's checks that have no fault. */
export interface Check {
  measure: Measure;
  /** Absent from a check that is not about one engine's runs. */
  engine?: Engine | 'pulumi-native';
  /** Counts the engine's recorded runs from 1. Absent from a check of the whole change. */
  run?: number;
  faults: string[];
}

export const ENGINES = ['opentofu', 'pulumi-hcl'] as const;
export type Engine = (typeof ENGINES)[number];

export const MEASURES = {
  calls: 'Changes with exactly the right calls',
  guarantees: 'Changes in which no run broke a guarantee',
  explained: 'Changes that guarantees alone explain',
  starts: 'Runs with every start time right',
  failures: 'Runs with a failing step, likewise',
  divergences: 'Changes whose differences between the engines are right',
  order: 'Acyclic plans whose whole order is exact',
  cycle: 'Cycles found',
  acyclic: 'Acyclic plans with no invented cycle',
};
export type Measure = keyof typeof MEASURES;

/** Such as `pulumi-hcl starts, run 2`. */
export function checkName({ measure, engine, run }: Check): string {
  return `${engine ? `${engine} ` : ''}${measure}${run ? `, run ${run}` : ''}`;
}

export function misses(checks: Check[]): Check[] {
  return checks.filter(({ faults }) => faults.length > 0);
}
