/** Functions whose whole result is made from all of their arguments. They see plain data, and give up with undefined. */
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { equal, isObject, parseJson, type Json, type Value } from '../../base/json';
import { convertPrimitive } from '../types';
import { Failure } from '../value';
import { simplePattern } from './patterns';

export type Scalar = (...args: Json[]) => Value;

/** Anything longer is left unknown. */
const LONGEST_RESULT = 1 << 20;
const MOST_NUMBERS = 1024;

function textOf(json: Value): string | undefined {
  const text = json === undefined || typeof json === 'object' ? undefined : convertPrimitive(json, 'string');
  return typeof text === 'string' ? text : undefined;
}

function numberOf(json: Value): number | undefined {
  const number = json === undefined || typeof json === 'object' ? undefined : convertPrimitive(json, 'number');
  return typeof number === 'number' ? number : undefined;
}

function every<T>(items: Value, convert: (json: Value) => T | undefined): T[] | undefined {
  const converted = Array.isArray(items) ? items.map(convert) : undefined;
  return converted?.every((item) => item !== undefined) ? converted : undefined;
}

function on<T>(
  convert: (json: Value) => T | undefined,
  compute: (first: T, second: T, all: T[]) => Value,
  count = 1,
): Scalar {
  return (...args) => {
    const all = every(args, convert);
    return all && all.length >= count ? compute(all[0]!, all[1]!, all) : undefined;
  };
}

function converting(type: string): Scalar {
  return (json) => {
    const converted = typeof json === 'object' && json !== null ? undefined : convertPrimitive(json, type);
    // Other spellings of a number exist, but all have a digit.
    if (converted === undefined && !/\d/.test(String(json))) throw new Failure(`it is no ${type}`);
    return converted;
  };
}

/** The engine counts what a reader sees as one character, so only ASCII is certain. */
export function isAscii(text: string): boolean {
  return /^[ -~\n\t]*$/.test(text);
}

function join(separator: Json, ...lists: Json[]): Value {
  const [glue, texts] = [textOf(separator), lists.every(Array.isArray) ? every(lists.flat(), textOf) : undefined];
  return texts && glue !== undefined && glue.length * texts.length < LONGEST_RESULT ? texts.join(glue) : undefined;
}

/** Only `%s`, `%v`, `%d`, `%0Nd` and `%%`. */
function format(pattern: Json, ...args: Json[]): Value {
  let used = 0;
  let isKnown = true;
  const text = textOf(pattern)?.replace(
    /%(?:(%)|0(\d)d|([svd]))?/g,
    (_, percent?: string, width?: string, verb?: string) => {
      if (percent) return percent;
      const piece = textOf(args[used++]) ?? '';
      const isNumeric = width !== undefined || verb === 'd';
      if (textOf(args[used - 1]) === undefined || (isNumeric ? !/^(0|[1-9]\d*)$/.test(piece) : !verb)) isKnown = false;
      return piece.padStart(Number(width ?? 0), '0');
    },
  );
  return isKnown && used === args.length ? text : undefined;
}

function substring(text: Json, from: Json, count: Json): Value {
  const [whole, start, length] = [textOf(text), numberOf(from), numberOf(count)];
  if (whole === undefined || start === undefined || length === undefined || !isAscii(whole)) return undefined;
  return whole.slice(start).slice(0, length < 0 ? undefined : length);
}

function replace(text: string, search: string, [, , replacement = '']: string[]): Value {
  if (search === '' || text.length * replacement.length > LONGEST_RESULT) return undefined;
  if (!/^\/.*\/$/s.test(search)) return text.split(search).join(replacement);
  const pattern = replacement.includes('$') ? undefined : simplePattern(search.slice(1, -1), text);
  return pattern && text.replace(pattern, replacement);
}

function matches(pattern: string, text: string): string[] | undefined {
  const simple = simplePattern(pattern, text);
  return simple && (text.match(simple) ?? []);
}

function firstMatch(pattern: string, text: string): Value {
  const all = matches(pattern, text);
  if (all?.length === 0) throw new Failure('the pattern does not match');
  return all?.[0];
}

function range(first: number, second: number, all: number[]): Value {
  const [start, limit] = all.length > 1 ? [first, second] : [0, first];
  const step = all[2] ?? (limit < start ? -1 : 1);
  const length = Math.ceil((limit - start) / step);
  const isKnown = all.every(Number.isInteger) && length >= 0 && length <= MOST_NUMBERS;
  return isKnown ? Array.from({ length }, (_, index) => start + index * step) : undefined;
}

/** IPv4 only. */
function subnet(prefix: Json, newBits: Json, number: Json): Value {
  const [, ...parts] = /^(\d+)\.(\d+)\.(\d+)\.(\d+)\/(\d+)$/.exec(textOf(prefix) ?? '')?.map(Number) ?? [];
  const [bits, added, index] = [parts.pop(), numberOf(newBits), numberOf(number)];
  if (bits === undefined || added === undefined || index === undefined) return undefined;
  if (bits + added > 32 || index < 0 || index >= 2 ** added || parts.some((octet) => octet > 255)) return undefined;
  const address = parts.reduce((sum, octet) => sum * 256 + octet, 0);
  const start = address - (address % 2 ** (32 - bits)) + index * 2 ** (32 - bits - added);
  return `${[24, 16, 8, 0].map((shift) => (start >>> shift) & 255).join('.')}/${bits + added}`;
}

function encodeJson(json: Json): string {
  if (Array.isArray(json)) return `[${json.map(encodeJson).join()}]`;
  if (!isObject(json))
    return JSON.stringify(json).replace(
      /[<>&\u2028\u2029]/g,
      (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  const entries = Object.keys(json)
    .sort()
    .map((key) => `${encodeJson(key)}:${encodeJson(json[key] ?? null)}`);
  return `{${entries.join()}}`;
}

function hashing(hash: (bytes: Uint8Array) => Uint8Array): Scalar {
  // The engine keeps all text in this form.
  return on(textOf, (text) => bytesToHex(hash(utf8ToBytes(text.normalize('NFC')))));
}

function indexIn(list: Json, wanted: Json): number | undefined {
  const isComparable = Array.isArray(list) && typeof wanted !== 'object';
  return isComparable ? list.findIndex((item) => equal(item, wanted)) : undefined;
}

function truths(list: Json): boolean[] | undefined {
  return every(list, (item) => (item === null ? false : typeof item === 'boolean' ? item : undefined));
}

export const ACCEPT_NULL = new Set(['tostring', 'tonumber', 'tobool', 'jsonencode', 'format', 'contains', 'index']);

export const SCALARS: Record<string, Scalar> = {
  tostring: converting('string'),
  tonumber: converting('number'),
  tobool: converting('bool'),
  jsonencode: encodeJson,
  jsondecode: on(textOf, parseJson),
  join,
  format,
  substr: substring,
  replace: on(textOf, replace, 3),
  regex: on(textOf, firstMatch, 2),
  regexall: on(textOf, matches, 2),
  split: on(textOf, (separator, text) => (separator ? text.split(separator) : undefined), 2),
  lower: on(textOf, (text) => (isAscii(text) ? text.toLowerCase() : undefined)),
  upper: on(textOf, (text) => (isAscii(text) ? text.toUpperCase() : undefined)),
  trimspace: on(textOf, (text) => text.trim()),
  trimprefix: on(textOf, (text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text), 2),
  trimsuffix: on(textOf, (text, suffix) => (suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text), 2),
  startswith: on(textOf, (text, prefix) => text.startsWith(prefix), 2),
  endswith: on(textOf, (text, suffix) => text.endsWith(suffix), 2),
  strcontains: on(textOf, (text, part) => text.includes(part), 2),
  md5: hashing(md5),
  sha1: hashing(sha1),
  sha256: hashing(sha256),
  max: on(numberOf, (first, _, all) => all.reduce((a, b) => Math.max(a, b), first)),
  min: on(numberOf, (first, _, all) => all.reduce((a, b) => Math.min(a, b), first)),
  abs: on(numberOf, (number) => Math.abs(number)),
  ceil: on(numberOf, (number) => Math.ceil(number)),
  floor: on(numberOf, (number) => Math.floor(number)),
  range: on(numberOf, range),
  cidrsubnet: subnet,
  alltrue: (list) => truths(list)?.every(Boolean),
  anytrue: (list) => truths(list)?.some(Boolean),
  contains(list, wanted) {
    const index = indexIn(list, wanted);
    return index === undefined ? undefined : index >= 0;
  },
  index(list, wanted) {
    const index = indexIn(list, wanted);
    if (index === -1) throw new Failure('the item is not in the list');
    return index;
  },
};
