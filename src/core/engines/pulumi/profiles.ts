import type { PulumiProfileKey } from '../../model/settings';

export interface PulumiProfile {
  key: PulumiProfileKey;
  label: string;
  /** Only `recorded` is checked against real runs. */
  status: 'recorded' | 'derived' | 'proposal';
  summary: string;
  /** An SDK program waits for values, per instance; pulumi-hcl waits for references, mostly per block. */
  language: 'hcl' | 'sdk';
  /** What a create-first replacement does about the dependents that a delete-first one would condemn. */
  createFirstDependents: 'ignored' | 'marked' | 'deleted-first';
  /** A top-level forcing argument that reads a computed attribute becomes `replaceWith`. */
  computedReadsReplaceWith?: true;
}

export const PULUMI_PROFILES: readonly PulumiProfile[] = [
  {
    key: 'pulumi-hcl',
    label: 'Pulumi (HCL)',
    status: 'recorded',
    summary: 'What pulumi-hcl does today with the same configuration.',
    language: 'hcl',
    createFirstDependents: 'ignored',
  },
  {
    key: 'pulumi-native',
    label: 'Pulumi (SDK)',
    status: 'derived',
    summary: 'The same change written in an SDK language. Derived from the engine’s rules, not from recordings.',
    language: 'sdk',
    createFirstDependents: 'ignored',
  },
  {
    key: 'pulumi-hcl-set-parity',
    label: 'Pulumi (set parity)',
    status: 'proposal',
    summary:
      'First half of the proposed fix: a create-first replacement marks its dependents, and each is replaced when it registers.',
    language: 'hcl',
    createFirstDependents: 'marked',
  },
  {
    key: 'pulumi-hcl-order-parity',
    label: 'Pulumi (order parity)',
    status: 'proposal',
    summary:
      'Both halves of the proposed fix: modes are saved in state, so marked delete-first dependents go before the create.',
    language: 'hcl',
    createFirstDependents: 'deleted-first',
  },
  {
    key: 'pulumi-hcl-replace-with',
    label: 'Pulumi (replaceWith)',
    status: 'proposal',
    summary: 'The rejected stopgap: a top-level forcing argument that reads a computed attribute becomes replaceWith.',
    language: 'hcl',
    createFirstDependents: 'ignored',
    computedReadsReplaceWith: true,
  },
];

export function profileOf(key: PulumiProfileKey): PulumiProfile {
  const profile = PULUMI_PROFILES.find((one) => one.key === key);
  if (!profile) throw new RangeError(`There is no Pulumi profile "${key}".`);
  return profile;
}
