import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { JsonObject } from '../base/json';
import type { InputFile } from './documents';
import { findJson, type FoundJson, type JsonDamage } from './json-objects';
import type { TextFile } from './reader';

export class DecodedFile implements TextFile {
  readonly name: string;
  readonly text: string;
  #json: FoundJson | undefined;

  constructor(file: InputFile) {
    this.name = file.name;
    this.text = legacyHookDecode(file.bytes);
  }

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
