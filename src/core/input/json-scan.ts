/** Walks JSON text without building anything, so that a file past a limit is refused before it is parsed. */
import { LIMITS, nestedTooDeeply, tooManyContainers, tooManyResources } from './limits';

const NEWLINE = 10;
const QUOTE = 34;
const BACKSLASH = 92;

const FILLER = 1;
const OPENING = 2;
const CLOSING = 3;

/** What each character means outside a string, by its code. */
const ROLES = new Uint8Array(128);
for (const [characters, role] of [
  [' \t\r\n:,+-.0123456789Etruefalsn', FILLER],
  ['{[', OPENING],
  ['}]', CLOSING],
] as const) {
  for (const character of characters) ROLES[character.charCodeAt(0)] = role;
}

const RESOURCES_KEY = '"resource_changes"';

/** Where the object at `start` closes, or else where the text stops being JSON. */
export function scanObject(name: string, text: string, start: number): { end: number; closed: boolean } {
  const { depth: deepest, containers: mostContainers, resources: mostResources } = LIMITS;
  let depth = 0;
  let containers = 0;
  let resources = 0;
  let inResources = false;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const role = ROLES[code];
    if (code === QUOTE) {
      if (depth === 1) inResources = text.startsWith(RESOURCES_KEY, at);
      at = endOfString(text, at);
      if (text.charCodeAt(at) === NEWLINE) return { end: at, closed: false };
    } else if (role === OPENING) {
      if (++depth > deepest) throw nestedTooDeeply(name);
      if (++containers > mostContainers) throw tooManyContainers(name);
      if (depth === 3 && inResources && ++resources > mostResources) throw tooManyResources(name);
    } else if (role === CLOSING) {
      if (--depth === 0) return { end: at + 1, closed: true };
    } else if (role !== FILLER) {
      return { end: at, closed: false };
    }
  }
  return { end: text.length, closed: false };
}

/** The closing quote, or the end of the line or the text if that comes first. */
function endOfString(text: string, opening: number): number {
  for (let at = opening + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE || code === NEWLINE) return at;
    if (code === BACKSLASH) at++;
  }
  return text.length;
}
