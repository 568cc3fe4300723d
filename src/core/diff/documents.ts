/** Reads the JSON or YAML in a string, where comparing it as a document hides nothing. */
import { isMap, isScalar, isSeq, parseAllDocuments } from 'yaml';
import type { Json, JsonObject, Value } from '../base/json';
import { markUnquoted, parseExactly } from '../base/long-numbers';

const LONGEST_YAML = 300_000;
const DEEPEST = 64;

function isShallow(value: Value, levels = DEEPEST): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((item) => isShallow(item, levels - 1));
}

function jsonIn(text: string): Value {
  const value = /^\s*[{[]/.test(text) ? parseExactly(text) : undefined;
  return isShallow(value) ? value : undefined;
}

/** Throws at an alias, a tag or a repeated key, whose meaning depends on who reads the document. */
function fromYaml(node: unknown, holder: object, key: string | number): Json {
  if (isMap(node) && !node.tag) {
    const map = Object.create(null) as JsonObject;
    for (const pair of node.items) {
      const name = String(pair.key);
      if (name in map) throw new SyntaxError('A repeated key');
      map[name] = pair.value === null ? null : fromYaml(pair.value, map, name);
    }
    return map;
  }
  if (isSeq(node) && !node.tag) {
    const list: Json[] = [];
    node.items.forEach((item, index) => list.push(fromYaml(item, list, index)));
    return list;
  }
  if (!isScalar(node) || node.tag) throw new SyntaxError('An alias or a tag');
  const { value, source } = node;
  if (value === null || typeof value === 'string' || JSON.stringify(value) === source) return value as Json;
  // 0755, 1.10 and yes are not 755, 1.1 and true to every reader.
  markUnquoted(holder, key);
  return String(source);
}

function yamlIn(text: string): Value {
  if (text.length > LONGEST_YAML || !/^[ -]*"?\w[\w./-]*"?:\s/m.test(text) || !text.includes('\n')) return undefined;
  try {
    const documents = parseAllDocuments(text, { version: '1.1', stringKeys: true, uniqueKeys: false });
    const isPlain = documents.every(
      ({ errors, warnings, contents }) => errors.length + warnings.length === 0 && (isMap(contents) || isSeq(contents)),
    );
    const values = isPlain ? documents.map(({ contents }) => fromYaml(contents, {}, '')) : [];
    return isShallow(values) ? (values.length > 1 ? values : values[0]) : undefined;
  } catch {
    return undefined;
  }
}

/** A comment can be an instruction, as `#cloud-config` is. */
function commentsOf(text: string): string {
  return (text.match(/(?<=^|\s)#.*/g) ?? []).join('\n');
}

/** Null unless each side that is there is a document. New or removed YAML reads best as it is written. */
export function documentsIn(before: string | undefined, after: string | undefined): [Value, Value] | null {
  const [old, planned] = [before, after].map((text) => (text ? jsonIn(text) : undefined));
  if ((old || !before) && (planned || !after)) return old || planned ? [old, planned] : null;
  if (!before || !after || commentsOf(before) !== commentsOf(after)) return null;
  const oldYaml = old ?? yamlIn(before);
  const plannedYaml = oldYaml && (planned ?? yamlIn(after));
  return oldYaml && plannedYaml ? [oldYaml, plannedYaml] : null;
}
