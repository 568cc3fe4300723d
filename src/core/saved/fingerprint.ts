import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { perObject } from '../base/collections';
import { labelOf, plannedOf } from '../model/lookup';
import type { Model } from '../model/model';

function hash(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

const digestOf = perObject((model: Model) =>
  hash(JSON.stringify(model.instances.map((instance, id) => [labelOf(instance), plannedOf(model, id).action]))),
);

/** Equal for two models exactly when an instance's index means the same in both. */
export function fingerprintOf(model: Model): string {
  return digestOf(model).slice(0, 12);
}

/** Stands for a name in a link. It is keyed by the rest of the digest, so it cannot be guessed without the plan. */
export function tokenOf(model: Model, name: string): string {
  return hash(`${digestOf(model).slice(12)} ${name}`).slice(0, 10);
}
