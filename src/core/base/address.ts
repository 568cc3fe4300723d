export interface Address {
  /** With keys: `module.cell["a"].module.net`. Empty at the root. */
  moduleAddress: string;
  /** The same without keys. */
  modulePath: string;
  mode: 'managed' | 'data' | 'ephemeral' | 'action';
  type: string;
  name: string;
  key: InstanceKey | undefined;
  /** The whole address without keys. */
  blockAddress: string;
}

const NAME = String.raw`[^.[\]"\s]+`;
const KEY = String.raw`\[(?:\d+|"(?:[^"\\]|\\.)*")\]`;
const ADDRESS = new RegExp(
  String.raw`^((?:module\.${NAME}(?:${KEY})?\.)*)(?:(data|ephemeral|action)\.)?(${NAME})\.(${NAME})(${KEY})?$`,
  's',
);
const KEYS = new RegExp(KEY, 'gs');
const MODULE_STEPS = new RegExp(String.raw`module\.(${NAME})(${KEY})?`, 'gs');

export function parseAddress(text: string): Address | null {
  const [, modules = '', mode, type, name, key] = ADDRESS.exec(text) ?? [];
  if (type === undefined || name === undefined || (type === 'module' && !mode)) return null;
  const prefix = withoutKeys(modules);
  return {
    moduleAddress: modules.slice(0, -1),
    modulePath: prefix.slice(0, -1),
    mode: mode === 'data' || mode === 'ephemeral' || mode === 'action' ? mode : 'managed',
    type,
    name,
    key: key === undefined ? undefined : parseKey(key),
    blockAddress: `${prefix}${mode ? `${mode}.` : ''}${type}.${name}`,
  };
}

export function withoutKeys(address: string): string {
  return address.includes('[') ? address.replace(KEYS, '') : address;
}

/** The calls on the way to a module instance, each with the address that it leads to. */
export function moduleSteps(moduleAddress: string): { name: string; key: InstanceKey | undefined; address: string }[] {
  return Array.from(moduleAddress.matchAll(MODULE_STEPS), (match) => ({
    name: match[1] ?? '',
    key: match[2] === undefined ? undefined : parseKey(match[2]),
    address: moduleAddress.slice(0, match.index + match[0].length),
  }));
}

const ESCAPE = /\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)|([$%])\2\{/gs;
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** Reads `[0]` or `["a"]`. */
export function parseKey(bracketed: string): InstanceKey {
  const inside = bracketed.slice(1, -1);
  return inside.startsWith('"') ? unquote(inside) : Number(inside);
}

/** The text of a quoted HCL string. */
export function unquote(quoted: string): string {
  return quoted.slice(1, -1).replace(ESCAPE, (found, escape?: string) => {
    if (escape === undefined) return found.slice(1);
    return escape.length > 1 ? String.fromCodePoint(parseInt(escape.slice(1), 16)) : (ESCAPED[escape] ?? escape);
  });
}

export function withKey(address: string, key: InstanceKey | undefined): string {
  return key === undefined ? address : `${address}[${JSON.stringify(key)}]`;
}

export function inModule(module: string, relative: string): string {
  return module ? `${module}.${relative}` : relative;
}

export type InstanceKey = string | number;
