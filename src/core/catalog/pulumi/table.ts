/** The format of the generated files in `data/`. */

/** A type alone has no renamed properties. */
export type TableEntry = string | { type: string; renamed: Record<string, string> };

export type Table = Record<string, TableEntry>;

/** `aws:ec2/instance:Instance` is `ec2/Instance`. A token that does not repeat its name loses only its package. */
export function tableKey(token: string): string {
  return token.slice(token.indexOf(':') + 1).replace(/\/(\w+):(\1)$/i, '/$2');
}
