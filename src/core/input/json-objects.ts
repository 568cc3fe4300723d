/** Finds the JSON in a file that may have a wrapper's or CI's lines around it. */
import stripAnsi from 'strip-ansi';
import { isObject, parseJson, type JsonObject } from '../base/json';
import { parseExactly } from '../base/long-numbers';
import { scanObject } from './json-scan';
import { LIMITS, nestedTooDeeply } from './limits';

export interface JsonDamage {
  /** The text ends inside the object. */
  cutShort: boolean;
  line: number;
}

export interface FoundJson {
  objects: JsonObject[];
  /** The first object that would not parse. */
  damage: JsonDamage | null;
}

/** `JSON.parse` can build this many objects and arrays without exhausting memory, however they nest. */
const SAFE_CONTAINERS = 4_000_000;
const SAMPLE_STRIDE = 211;
/** Text with more broken objects than this is no JSON with a few other lines around it. */
const MOST_BROKEN = 2_000;
/** GitHub Actions and Azure Pipelines start every line of a downloaded log with the time. */
const CI_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+Z /gm;
const PREFIXED_OPENING = /^([^"{\n]{1,200})\{\r?\n([^"{\n]{1,200})"/m;
/** Workflow commands, in which the `setup-terraform` wrapper repeats its output. */
const CI_COMMAND = /^(?:::[a-z-]+[ :]|##\[debug\]).*/gm;
/** The pieces of a broken document would pass for documents: a plan's `prior_state` is a whole state. */
const DOCUMENT_KEY =
  /"(?:format_version|planned_values|resource_changes|configuration|lineage|deployment|checkpoint|steps)"\s*:/;

export function findJson(name: string, text: string): FoundJson {
  const start = text.search(/\S/);
  if (text[start] === '{') {
    if (estimatedContainers(text) > SAFE_CONTAINERS) scanObject(name, text, start);
    const whole = parseObject(name, text);
    if (whole) return { objects: [whole], damage: null };
  }
  return findEmbedded(name, withoutLinePrefix(stripAnsi(text).replace(CI_TIME, '').replace(CI_COMMAND, '')));
}

/** What stands before the opening brace of indented JSON and before its first key is taken off every line. */
function withoutLinePrefix(text: string): string {
  const [, opening = '', next = ''] = PREFIXED_OPENING.exec(text) ?? [];
  const prefix = opening
    .trimEnd()
    .replace(/[^\w\s]/g, '\\$&')
    .replace(/\d+/g, '\\d+');
  return prefix && new RegExp(`^${prefix}\\s*$`).test(next) ? text.replace(new RegExp(`^${prefix}`, 'gm'), '') : text;
}

/** A sample spares real plans an exact count, which takes about as long as parsing them. */
function estimatedContainers(text: string): number {
  let seen = 0;
  for (let at = 0; at < text.length; at += SAMPLE_STRIDE) if (text[at] === '{' || text[at] === '[') seen++;
  return seen * SAMPLE_STRIDE;
}

function findEmbedded(name: string, text: string): FoundJson {
  const found: FoundJson = { objects: [], damage: null };
  let broken = 0;
  const opening = /\{\s*"/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const { end, closed } = scanObject(name, text, match.index);
    const fragment = text.slice(match.index, end);
    const object = closed ? parseObject(name, fragment) : null;
    opening.lastIndex = end;
    if (object) {
      found.objects.push(object);
      continue;
    }
    const isDocument = DOCUMENT_KEY.test(fragment);
    if (!found.damage || isDocument) {
      found.damage = { cutShort: !closed && text.slice(end).trim() === '', line: lineAt(text, end) };
    }
    if (isDocument || ++broken > MOST_BROKEN) break;
  }
  return found;
}

function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < position; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

function parseObject(name: string, text: string): JsonObject | null {
  const value = parseJson(text);
  if (!isObject(value)) return null;
  const survey: Survey = { isTooDeep: false, hasLongNumber: false };
  inspect(value, LIMITS.depth, survey);
  if (survey.isTooDeep) throw nestedTooDeeply(name);
  const exact = survey.hasLongNumber ? parseExactly(text) : undefined;
  return isObject(exact) ? exact : value;
}

interface Survey {
  isTooDeep: boolean;
  hasLongNumber: boolean;
}

/** This visits every value of a plan, so the two loops are written out. */
function inspect(container: object, levels: number, survey: Survey): void {
  if (levels === 0) return void (survey.isTooDeep = true);
  if (Array.isArray(container)) {
    for (let index = 0; index < container.length; index++) {
      const item: unknown = container[index];
      if (typeof item === 'object' && item !== null) inspect(item, levels - 1, survey);
      else if (typeof item === 'number' && Math.abs(item) > Number.MAX_SAFE_INTEGER) survey.hasLongNumber = true;
    }
    return;
  }
  for (const name in container) {
    const item = (container as JsonObject)[name];
    if (typeof item === 'object' && item !== null) inspect(item, levels - 1, survey);
    else if (typeof item === 'number' && Math.abs(item) > Number.MAX_SAFE_INTEGER) survey.hasLongNumber = true;
  }
}
