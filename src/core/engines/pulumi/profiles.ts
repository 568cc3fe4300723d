import type { PulumiProfileKey } from '../../model/settings';

export interface PulumiProfile {
  key: PulumiProfileKey;
  label: string;
  /** Only `recorded` is checked against real runs. */
  status: 'recorded' | 'proposal';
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
    status: 'recorded',
    summary: 'The same change written in an SDK language. Checked against recorded Node.js programs.',
    language: 'sdk',
    createFirstDependents: 'ignored',
  },
  {
    key: 'pulumi-hcl-set-parity',
    label: 'Proposed: replace dependents too',
    status: 'proposal',
    summary:
      'Not in Pulumi today. A replacement with create_before_destroy also replaces its dependents, whatever their values.',
    language: 'hcl',
    createFirstDependents: 'marked',
  },
  {
    key: 'pulumi-hcl-order-parity',
    label: 'Proposed: destroy dependents first',
    status: 'proposal',
    summary: 'Not in Pulumi today. Dependents are replaced too, and destroyed before the create, as on OpenTofu.',
    language: 'hcl',
    createFirstDependents: 'deleted-first',
  },
  {
    key: 'pulumi-hcl-replace-with',
    label: 'Proposed: use replaceWith',
    status: 'proposal',
    summary: 'Not in Pulumi today. A top-level forcing argument that reads a computed attribute becomes replaceWith.',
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
