/** The zip that `plan -out` writes. Its changes are in a private protobuf format; its sources and states are plain. */
import type { BinaryPlanDocument, InputFile, StateObject } from '../documents';
import { InputError } from '../errors';
import type { ReadOptions } from '../reader';
import { DecodedFile } from '../text-file';
import { rawStateObjects } from './raw-state';

const STATE = 'tfstate';
const PREVIOUS_STATE = 'tfstate-prev';
const SOURCES = 'tfconfig/';

export function isBinaryPlan(entryNames: string[]): boolean {
  return entryNames.includes(STATE) && entryNames.some((name) => name.startsWith(SOURCES));
}

export function binaryPlanEntries(entryNames: string[]): string[] {
  return entryNames.filter((name) => name === STATE || name === PREVIOUS_STATE || name.startsWith(SOURCES));
}

export async function readBinaryPlan(
  name: string,
  entries: InputFile[],
  options: ReadOptions,
): Promise<BinaryPlanDocument> {
  const files = entries.map((entry) => new DecodedFile(entry));
  const stateIn = (entryName: string): StateObject[] | undefined => {
    const file = files.find((each) => each.name === entryName);
    if (!file) return undefined;
    if (file.objects[0]) return rawStateObjects(name, file.objects[0]);
    throw new InputError(
      name,
      'is a binary plan whose state is damaged',
      'Make it again with `tofu plan -out=tfplan`.',
    );
  };
  const state = stateIn(STATE) ?? [];
  const snapshot = files.filter((file) => file.name.startsWith(SOURCES));
  const { readSnapshot } = await import('../sources/snapshot');
  const sources = await readSnapshot(
    snapshot.map((file) => ({ path: file.name.slice(SOURCES.length), text: file.text })),
    options.hclWasm,
  );
  return { kind: 'binary-plan', name, sources, state, previousState: stateIn(PREVIOUS_STATE) ?? state };
}
