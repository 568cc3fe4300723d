import { once } from '../base/collections';
import type { Document } from '../input/documents';
import type { Model } from '../model/model';
import { createMatcher, replaceSpans, type Span } from './matcher';
import { collectMarkings, secretsAmong } from './secrets';
import { spellingsOf } from './spellings';

/** What stands in the place of a secret. */
export const HIDDEN = '(sensitive)';

/** Hides every secret in a text. */
export type Mask = (text: string) => string;

export interface Masker {
  mask: Mask;
  find(text: string): Span[];
  /** Never false for a text that holds a secret, and cheaper than `find` the first time. */
  mayHoldSecret(text: string): boolean;
  /** How many different secrets the files hold. */
  count(): number;
}

/** Does no work until it is first asked, and looks for copies only once some text holds a marked value. */
export function createMasker(documents: Document[], model: Model | null): Masker {
  const markings = once(() => collectMarkings(documents));
  const secrets = once(() => secretsAmong(markings(), documents, model));
  const findMarked = once(() => createMatcher([...markings().keys()].flatMap(spellingsOf)));
  const findSecrets = once(() =>
    secrets().size === markings().size ? findMarked() : createMatcher([...secrets()].flatMap(spellingsOf)),
  );

  function mayHoldSecret(text: string): boolean {
    return text !== '' && (markings().has(text) || findMarked()(text).length > 0);
  }
  function find(text: string): Span[] {
    if (!mayHoldSecret(text)) return [];
    return secrets().has(text) ? [[0, text.length]] : findSecrets()(text);
  }
  return {
    mask: (text) => replaceSpans(text, find(text), () => HIDDEN),
    find,
    mayHoldSecret,
    count: () => secrets().size,
  };
}
