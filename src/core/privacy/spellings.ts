import { toBase64 } from '@exodus/bytes/base64.js';
import { SHORTEST } from './matcher';

/** A line of a longer secret is looked for alone, because heredocs and logs indent it. Shorter lines are boilerplate. */
const SHORTEST_LINE = 16;
/** Shorter pieces of base64 occur by chance in hashes and certificates. */
const SHORTEST_BASE64 = 7;

const encoder = new TextEncoder();

function jsonEscaped(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

/** `jsonencode` also escapes the characters that are special in HTML. */
function goEscaped(text: string): string {
  return jsonEscaped(text).replace(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function urlEncoded(bytes: Uint8Array): string[] {
  // Decoding again replaces lone surrogates, which `encodeURIComponent` refuses.
  const component = encodeURIComponent(new TextDecoder().decode(bytes));
  const strict = component.replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  return [component, strict, strict.replaceAll('%20', '+')];
}

/** Inside a longer text, a secret has three encodings, by its offset. Their ends depend on its neighbours. */
function base64Encoded(bytes: Uint8Array): string[] {
  const cores = [0, 1, 2].map((offset) => {
    const shifted = new Uint8Array(offset + bytes.length);
    shifted.set(bytes, offset);
    return toBase64(shifted).slice(Math.ceil((offset * 4) / 3), Math.floor((shifted.length * 4) / 3));
  });
  const forms = [toBase64(bytes), ...cores].filter((form) => form.length >= SHORTEST_BASE64);
  return forms.flatMap((form) => [form, form.replaceAll('+', '-').replaceAll('/', '_')]);
}

/** The ways in which a secret is written inside other text. */
export function spellingsOf(secret: string): string[] {
  if (secret.length < SHORTEST) return [JSON.stringify(secret)];
  const bytes = encoder.encode(secret);
  const escaped = [jsonEscaped(secret), goEscaped(secret)];
  const lines = secret.split('\n').map((line) => line.trim());
  return [
    secret,
    secret.trim(),
    ...escaped,
    ...escaped.map(jsonEscaped),
    ...urlEncoded(bytes),
    ...base64Encoded(bytes),
    ...lines.filter((line) => line.length >= SHORTEST_LINE),
  ];
}
