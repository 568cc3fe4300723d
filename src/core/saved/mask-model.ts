/** Rewrites a model's texts by a round trip through the saved format, whose types let none slip by. */
import { parseKey } from '../base/address';
import { once, remember } from '../base/collections';
import { baseName } from '../input/folders';
import type { Model } from '../model/model';
import type { Masker } from '../privacy/masker';
import { replaceSpans, SHORTEST, type Span } from '../privacy/matcher';
import { fromSaved, inputsFrom, namesFrom } from './from-saved';
import { savedInputs, savedNames, toSaved, type Redactor } from './to-saved';

const QUOTED_KEY = /\["(?:[^"\\]|\\.)*"\]/gs;

/** A name that a provider could have chosen. Hiding `password` in a path would tell what the password is. */
const PLAIN_WORD = /^[a-z_]+$/;

const LEAVES_FOLDER = /^(\/|[A-Za-z]:\/|\.\.\/)/;

function redactor(rewrite: Partial<Record<keyof Redactor, (text: string) => string | undefined>>): Redactor {
  const same = (text: string): string => text;
  return { name: same, key: same, address: same, path: same, text: same, quote: same, ...rewrite } as Redactor;
}

/** For a model that is masked already. */
export const AS_IT_IS = redactor({});

/** Each secret in a key gets a number of its own, so that keys which differed still differ and the analysis is the same. */
function secretRedactor({ find, mask, maskProse }: Masker): Redactor {
  const numbers = new Map<string, number>();
  const paths = new Map<string, string>();
  const placeholder = (secret: string): string => `(sensitive ${remember(numbers, secret, () => numbers.size + 1)})`;
  const key = (text: string): string => (text.length < SHORTEST ? text : replaceSpans(text, find(text), placeholder));
  const address = (text: string): string =>
    text.replace(QUOTED_KEY, (quoted) => {
      const plain = String(parseKey(quoted));
      return key(plain) === plain ? quoted : `[${JSON.stringify(key(plain))}]`;
    });
  const path = (text: string): string => {
    const keys = text.indexOf('.') + 1;
    const isSecret = ([start, end]: Span): boolean => start >= keys && !PLAIN_WORD.test(text.slice(start, end));
    return keys === 0
      ? text
      : remember(paths, text, () => replaceSpans(text, find(text).filter(isSecret), placeholder));
  };
  return redactor({ key, address, path, text: (text) => mask(address(text)), quote: maskProse });
}

/** All that a model's tables take from values: instance keys, and the map keys inside paths. */
function keysIn({ instances, blocks, replacePaths }: Model): string {
  const texts = new Set<string>(Object.values(replacePaths).flat());
  for (const instance of instances) {
    if (typeof instance.key === 'string') texts.add(instance.key);
    texts.add(instance.moduleAddress).add(instance.previousAddress ?? '');
    for (const { path } of instance.arguments) texts.add(path);
    for (const path in instance.attributes) texts.add(path);
  }
  for (const { links } of blocks) for (const { key } of links) if (key) texts.add(String(key));
  return [...texts].join('\n');
}

/** Leaves the large tables as they are. */
function withTextsRewritten(model: Model, redact: Redactor): Model {
  const names = once(() => namesFrom(savedNames(model, redact)).names());
  return { ...model, names, ...inputsFrom(savedInputs(model, redact)) };
}

/** The model with no secret in it. All that is derived from it, on the page or in a terminal, is then safe too. */
export function maskModel(model: Model, masker: Masker): Model {
  const redact = secretRedactor(masker);
  return masker.mayHoldSecret(keysIn(model)) ? fromSaved(toSaved(model, redact)) : withTextsRewritten(model, redact);
}

export function withoutValues(model: Model): Model {
  return withTextsRewritten(model, redactor({ quote: () => undefined }));
}

/** A path from outside the working folder tells of the author's machine, so only its last part is handed on. */
export function withoutLocalPaths(model: Model): Model {
  const paths = model.files.map(({ name }) => name).filter((name) => LEAVES_FOLDER.test(name));
  const text = (long: string): string =>
    paths.reduce((short, path) => short.replaceAll(path, () => baseName(path)), long);
  return withTextsRewritten(model, redactor({ text }));
}
