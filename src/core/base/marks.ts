import { hasMark, isObject, parseJson, type Json, type JsonObject, type Value } from './json';

/** The child of a value, or of a mirror that marks parts of one. */
export function childOf(parent: Value, key: string | number): Value {
  if (typeof parent !== 'object' || parent === null) return undefined;
  return Object.hasOwn(parent, key) ? (parent as JsonObject)[key] : undefined;
}

/** Calls `visit` with each string, number and flag, and the name that it is under. */
export function eachLeaf(
  value: Value,
  visit: (leaf: string | number | boolean, name: string) => void,
  name = '',
): void {
  if (Array.isArray(value)) for (const element of value) eachLeaf(element, visit, name);
  else if (isObject(value)) for (const key in value) eachLeaf(value[key], visit, key);
  else if (value != null) visit(value, name);
}

/** Calls `visit` with each part of `value` that `mirror` marks. */
export function eachMarked(value: Value, mirror: Value, visit: (part: Json) => void): void {
  if (value == null || !hasMark(mirror)) return;
  if (mirror === true) return visit(value);
  for (const [key, mark] of Object.entries(mirror ?? {})) eachMarked(childOf(value, key), mark, visit);
}

const SECRET_NAME = /pass(word|wd|phrase)|secret|token|credential|(api|private|access)_?key/i;

/** A flag or a small number says too little to be recognised anywhere else. */
const COMMONPLACE = /^(\s*|true|false|null|-?\d{1,3}|\{\}|\[\])$/;

/** The texts that make up a secret value. A secret JSON document also gives its passwords and tokens. */
export function textsOf(value: Value): string[] {
  const texts: string[] = [];
  eachLeaf(value, (leaf) => {
    const text = String(leaf);
    texts.push(text);
    if (!text.startsWith('{')) return;
    eachLeaf(parseJson(text), (inner, name) => {
      if (SECRET_NAME.test(name)) texts.push(String(inner));
    });
  });
  return texts.filter((text) => !COMMONPLACE.test(text));
}

/** The usual names of a provider's sensitive arguments, for files that have no marks. */
export function isSecretName(name: string): boolean {
  return /(^|_)(password|secret|secret_key|secret_string|secret_data|private_key|private_key_pem)$/.test(name);
}

export const PULUMI_SIGNATURE = '4dabf18193072939515e22adb298388d';
export const PULUMI_SECRET = '1b47061264138c4ac30d75fd1eb44270';

/** The secrets that a Pulumi value holds in clear text, as it does after `--show-secrets`. */
export function pulumiSecretsIn(value: Value): string[] {
  if (Array.isArray(value)) return value.flatMap(pulumiSecretsIn);
  if (!isObject(value)) return [];
  if (value[PULUMI_SIGNATURE] === PULUMI_SECRET) {
    return textsOf(typeof value.plaintext === 'string' ? (parseJson(value.plaintext) ?? value.plaintext) : value.value);
  }
  // The bridge's bookkeeping is marked secret even when the resource has no secret.
  return Object.keys(value).flatMap((key) => (key.startsWith('__') ? [] : pulumiSecretsIn(value[key])));
}
