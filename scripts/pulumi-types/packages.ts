export interface PulumiPackage {
  name: string;
  /** The prefix of the catalog's types. */
  provider: string;
  /** The first is near the catalog's provider version. The others add tokens that old stacks still hold. */
  versions: [string, ...string[]];
  /** The share of the first version's tokens below which the script fails. */
  leastShare: number;
}

export const PACKAGES: PulumiPackage[] = [
  { name: 'aws', provider: 'aws', versions: ['7.31.0', '6.83.4', '5.43.0'], leastShare: 0.95 },
  { name: 'azure', provider: 'azurerm', versions: ['6.38.0', '5.89.2'], leastShare: 0.95 },
  { name: 'gcp', provider: 'google', versions: ['9.26.0', '8.41.1'], leastShare: 0.95 },
  // Many kinds have no Terraform type.
  { name: 'kubernetes', provider: 'kubernetes', versions: ['4.34.2'], leastShare: 0 },
  { name: 'random', provider: 'random', versions: ['4.21.6'], leastShare: 1 },
  { name: 'tls', provider: 'tls', versions: ['5.6.1'], leastShare: 1 },
];
