/** The configuration as it was applied, and as it is edited. */
export interface Versions {
  before: string;
  after: string;
}

/** A playground is for a page or two of HCL, and is predicted again at every pause. */
export const MOST_CHARACTERS = 100_000;

/** Under the names by which the worker knows two versions. */
export function filesOf({ before, after }: Versions): File[] {
  return [new File([before], 'before/main.tf'), new File([after], 'after/main.tf')];
}
