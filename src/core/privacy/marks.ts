import type { Json, JsonObject } from '../input/plan-json';

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The child of a value, or of a mirror that marks parts of one. A mark covers all that is under it. */
export function childOf(parent: Json | undefined, key: string | number): Json | undefined {
  if (typeof parent !== 'object' || parent === null) return undefined;
  return Object.hasOwn(parent, key) ? (parent as JsonObject)[key] : undefined;
}

/** Calls `visit` with the text of each string and number, and the name that it is under. */
export function eachLeaf(value: Json | undefined, visit: (text: string, name: string) => void): void {
  const pending: [Json | undefined, string][] = [[value, '']];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [item, name] = next;
    if (typeof item === 'string' || typeof item === 'number') visit(String(item), name);
    else if (Array.isArray(item)) for (const element of item) pending.push([element, name]);
    else if (isObject(item)) for (const key of Object.keys(item)) pending.push([item[key], key]);
  }
}

/** Calls `visit` with each part of `value` that `mirror` marks, and the name that it is under. */
export function eachMarked(
  value: Json | undefined,
  mirror: Json | undefined,
  visit: (part: Json, name: string) => void,
): void {
  const pending: [Json | undefined, Json | undefined, string][] = [[value, mirror, '']];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [item, mark, name] = next;
    if (item === undefined || item === null) continue;
    if (mark === true) visit(item, name);
    else if (typeof mark === 'object' && mark !== null) {
      for (const key of Object.keys(mark)) {
        pending.push([childOf(item, key), childOf(mark, key), Array.isArray(mark) ? name : key]);
      }
    }
  }
}

const SECRET_NAME = /pass(word|wd|phrase)|secret|token|credential|(api|private|access)_?key/i;

function parsed(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** A flag or a small number says too little to be recognised anywhere else. */
const COMMONPLACE = /^(\s*|true|false|null|-?\d{1,3}|\{\}|\[\])$/;

/** The texts that make up a secret value. A secret JSON document also gives its passwords and tokens. */
export function textsOf(value: Json | undefined): string[] {
  const texts: string[] = [];
  eachLeaf(value, (text) => {
    texts.push(text);
    if (!text.startsWith('{')) return;
    eachLeaf(parsed(text), (inner, name) => {
      if (SECRET_NAME.test(name)) texts.push(inner);
    });
  });
  return texts.filter((text) => !COMMONPLACE.test(text));
}

const PULUMI_SIGNATURE = '4dabf18193072939515e22adb298388d';
const PULUMI_SECRET = '1b47061264138c4ac30d75fd1eb44270';

/** The secrets that a Pulumi file holds in clear text, as it does after `--show-secrets`. */
export function pulumiSecretsIn(content: unknown): string[] {
  const secrets: string[][] = [];
  const pending = [content];
  while (pending.length > 0) {
    const item = pending.pop();
    if (Array.isArray(item)) for (const element of item) pending.push(element);
    if (!isObject(item)) continue;
    if (item[PULUMI_SIGNATURE] === PULUMI_SECRET) {
      secrets.push(textsOf(typeof item.plaintext === 'string' ? (parsed(item.plaintext) ?? item.plaintext) : item.value));
      continue;
    }
    // The bridge's bookkeeping is marked secret even when the resource has no secret.
    for (const key of Object.keys(item)) if (!key.startsWith('__')) pending.push(item[key]);
  }
  return secrets.flat();
}
