/** Pulumi's types, as the Terraform types that the catalog and the traits describe. */
import { TERRAFORM_DATA } from '../built-in';

export interface BridgedType {
  /** The catalog's key. */
  type: string;
  /** From Pulumi's dotted path to Terraform's last name, where neither snake case nor a singular gives it. */
  renamed: Readonly<Record<string, string>>;
}

/** By token. A type that is not in it has no counterpart. */
export type BridgedTypes = ReadonlyMap<string, BridgedType>;

export function snakeCase(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[^\w-]+/g, '_')
    .toLowerCase();
}

/** The dynamic bridge, which pulumi-hcl uses, spells `aws_ebs_volume` as `aws:index/ebsVolume:EbsVolume`. */
function dynamicallyBridged(token: string): BridgedType | undefined {
  if (token === 'pulumi:index:Stash') return { type: TERRAFORM_DATA, renamed: {} };
  const [, provider, name] = /^([\w-]+):index\/(\w+):\w+$/.exec(token) ?? [];
  if (provider === undefined || name === undefined) return undefined;
  const own = snakeCase(name);
  return { type: own.startsWith(`${provider}_`) ? own : `${provider}_${own}`, renamed: {} };
}

export async function loadBridgedTypes(tokens: Iterable<string>): Promise<BridgedTypes> {
  return new Map(
    [...new Set(tokens)].flatMap((token) => {
      const bridged = dynamicallyBridged(token);
      return bridged ? [[token, bridged]] : [];
    }),
  );
}
