/** The top-level names in a type's schema. They serve to complete a name, and to notice a misspelt one. */
import { own } from '../base/collections';

export interface TypeNames {
  /** "the AWS provider 6.46.0" */
  provider: string;
  required: string[];
  optional: string[];
  blocks: string[];
  computed: string[];
}

/** Those four lists, each joined by spaces. */
export type PackedNames = string[];

export type NamesOf = (type: string) => TypeNames | undefined;

const TERRAFORM_DATA: PackedNames = ['', 'input triggers_replace', '', 'id output'];

function unpack(provider: string, packed: PackedNames): TypeNames {
  const [required = [], optional = [], blocks = [], computed = []] = packed.map((names) => names.match(/\S+/g) ?? []);
  return { provider, required, optional, blocks, computed };
}

/** Only AWS's are known, and they load only for addresses or types that use it. */
export async function loadNames(inUse: readonly string[]): Promise<NamesOf> {
  const aws = inUse.some((name) => name.startsWith('aws_')) ? (await import('./data/aws-names.json')).default : null;
  return (type) => {
    if (type === 'terraform_data') return unpack('OpenTofu', TERRAFORM_DATA);
    const packed = aws && own<PackedNames>(aws.types, type);
    return packed ? unpack(`the AWS provider ${aws.version}`, packed) : undefined;
  };
}
