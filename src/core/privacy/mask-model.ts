import { parseKey } from '../base/address';
import type { Model } from '../model/model';
import { remember } from '../base/collections';
import type { Masker } from './masker';
import { replaceSpans, SHORTEST } from './matcher';

const QUOTED_KEY = /\["(?:[^"\\]|\\.)*"\]/gs;
/** A name that a provider could have chosen. Hiding `password` in a path would tell what the password is. */
const PLAIN_WORD = /^[a-z_]+$/;

const PATH_FIELDS = new Set(['path', 'attribute', 'argument', 'builtFrom']);
const FIELDS_KEYED_BY_PATH = new Set(['attributes', 'changedByType']);

/** All that a model's structure takes from values: instance keys, and the map keys inside paths. */
function keysIn(model: Model): string {
  const texts = new Set<string>();
  for (const instance of model.instances) {
    if (typeof instance.key === 'string') texts.add(instance.key);
    texts.add(instance.moduleAddress).add(instance.previousAddress ?? '');
    for (const { path } of instance.arguments) texts.add(path);
    for (const path in instance.attributes) texts.add(path);
  }
  for (const { links } of model.blocks) for (const { key } of links) if (key) texts.add(String(key));
  return [...texts].join('\n');
}

/** Each secret gets a number of its own, so that keys which differed still differ and the analysis is the same. */
function withKeysMasked(model: Model, masker: Masker): Model {
  const numbers = new Map<string, number>();
  const placeholder = (secret: string): string => `(sensitive ${remember(numbers, secret, () => numbers.size + 1)})`;

  function maskKey(key: string): string {
    return key.length < SHORTEST ? key : replaceSpans(key, masker.find(key), placeholder);
  }
  function maskPath(path: string): string {
    const keys = path.indexOf('.') + 1;
    if (keys === 0) return path;
    const spans = masker.find(path).filter(([start, end]) => start >= keys && !PLAIN_WORD.test(path.slice(start, end)));
    return replaceSpans(path, spans, placeholder);
  }
  function maskAddresses(text: string): string {
    return text.replace(QUOTED_KEY, (quoted) => {
      const key = String(parseKey(quoted));
      return maskKey(key) === key ? quoted : `[${JSON.stringify(maskKey(key))}]`;
    });
  }
  function copy(value: unknown, field: string): unknown {
    if (typeof value === 'string') {
      return field === 'key' ? maskKey(value) : PATH_FIELDS.has(field) ? maskPath(value) : maskAddresses(value);
    }
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => copy(item, field));
    const rename = FIELDS_KEYED_BY_PATH.has(field) ? maskPath : maskAddresses;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [rename(name), copy(item, name)]));
  }
  return copy(model, '') as Model;
}

/** The model with no secret in it. All that is derived from it, on the page or in a terminal, is then safe too. */
export function maskModel(model: Model, masker: Masker): Model {
  const { mask } = masker;
  const masked = masker.mayHoldSecret(keysIn(model)) ? withKeysMasked(model, masker) : model;
  return {
    ...masked,
    warnings: masked.warnings.map(mask),
    files: masked.files.map((file) => ({
      ...file,
      name: mask(file.name),
      ...(file.unused && { unused: mask(file.unused) }),
    })),
  };
}
