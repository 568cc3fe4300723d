import type { InstanceId } from '../../../src/core/api';

export interface Fold {
  key: string;
  /** A `crowd` is siblings that were too many to draw. */
  kind: 'module' | 'block' | 'crowd';
  /** `aws_subnet`, `data.aws_ami`, `module`; empty for a crowd of several types. */
  type: string;
  provider: string;
  /** With its key, if it has one. */
  name: string;
  title: string;
  instances: InstanceId[];
  /** How many module instances it stands for, or else how many resources. */
  times: number;
  members: { key: string; label: string }[];
  /** The rest of a pattern from which a module instance was taken out. It stays shut, to leave that one the room. */
  leftBehind: boolean;
  /** Null for what does not open. */
  children: (() => Fold[]) | null;
}

type Optional = 'provider' | 'times' | 'members' | 'leftBehind';
type Description = Omit<Fold, Optional | 'children'> & Partial<Pick<Fold, Optional>> & { divide?: () => Fold[] };

export function makeFold({ divide, ...description }: Description): Fold {
  let children: Fold[] | undefined;
  return {
    provider: '',
    times: description.instances.length,
    members: [],
    leftBehind: false,
    ...description,
    children: divide ? () => (children ??= divide()) : null,
  };
}

export function interestIn(fold: Fold, interest: (instance: InstanceId) => number): number {
  return fold.instances.reduce((most, instance) => Math.max(most, interest(instance)), 0);
}
