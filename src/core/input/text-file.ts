import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { JsonObject } from '../base/json';
import type { InputFile } from './documents';
import { findJson, type FoundJson, type JsonDamage } from './json-objects';

/** A file that is unpacked and decoded. */
export class DecodedFile {
  readonly name: string;
  readonly text: string;
  #json: FoundJson | undefined;

  constructor(file: InputFile) {
    this.name = file.name;
    this.text = legacyHookDecode(file.bytes);
  }

  /**
   * The top-level JSON objects in it, in order: one for a JSON file, one per line for an event log.
   * A wrapper's or CI's lines around them are left out. Parsed on first use, and once only.
   */
  get objects(): JsonObject[] {
    return this.#found().objects;
  }

  get damage(): JsonDamage | null {
    return this.#found().damage;
  }

  #found(): FoundJson {
    return (this.#json ??= findJson(this.name, this.text));
  }
}
