import { InputError, MAKE_PLAN_JSON } from './errors';
import { isExportWithoutData } from './formats/export';
import type { DecodedFile } from './text-file';

const FOREIGN_JSON = 'is JSON, but not a plan or any other file that Planwalk reads';

/** Says what a file that no reader took is, and how to make the right one. */
export function explainUnusable(file: DecodedFile): InputError {
  const [cause, remedy = MAKE_PLAN_JSON] = diagnose(file);
  return Object.assign(new InputError(file.name, cause, remedy), cause === FOREIGN_JSON && { isForeign: true });
}

function diagnose({ text, objects, damage }: DecodedFile): [cause: string, remedy?: string] {
  if (text.trim() === '') return ['is empty', `The command that wrote it may have failed. ${MAKE_PLAN_JSON}`];
  if (isExportWithoutData(text))
    return ['is a Planwalk export that is cut short', 'Export it again, or ask for a new copy.'];
  const encrypted = objects.find((object) => 'encrypted_data' in object && 'encryption_version' in object);
  if (encrypted) {
    const [what, command] =
      'lineage' in encrypted
        ? ['state', 'tofu show -json > state.json']
        : ['plan', 'tofu show -json tfplan > plan.json'];
    return [`is an encrypted OpenTofu ${what}`, `Run \`${command}\` where the key is configured, and open that.`];
  }
  if (objects.some((object) => '@module' in object)) {
    return ['is the message stream of `plan -json`, which has no values and no dependencies'];
  }
  if (/will perform the following actions|No changes\.|Changes to Outputs:/.test(text)) {
    return ['is a plan printed for people to read, which has no dependencies'];
  }
  if (/Error: .{0,20}Cycle:/.test(text)) {
    return ['holds only an error about a cycle', 'Leave it out: Planwalk finds the cycle from the plan JSON.'];
  }
  if (text.startsWith('PK\x03\x04')) {
    return ['is a binary plan that was damaged by being saved as text'];
  }
  if (text.slice(0, 1024).includes('\0')) {
    return ['is binary data, or UTF-16 text without a byte-order mark', `Save text as UTF-8. ${MAKE_PLAN_JSON}`];
  }
  if (damage?.cutShort)
    return ['is JSON that is cut short', `Copy the whole file, or make it again. ${MAKE_PLAN_JSON}`];
  if (damage)
    return [
      `is JSON with a syntax error at or before line ${damage.line}`,
      'Mend it (`jq .` shows the place), or make it again: for a plan, with `tofu show -json tfplan > plan.json`.',
    ];
  if (objects.length > 0 || /^\s*\[\s*[[\]{"\d]/.test(text)) return [FOREIGN_JSON];
  if (/^\W*with [\w.]+.*,\r?$/m.test(text))
    return [
      'holds an error but no steps, as the log of `apply -concise` does',
      'Give the log of `apply -json`, or of an apply without that flag.',
    ];
  if (text.includes('Error: '))
    return ['holds an error message in place of a plan', `Mend what it reports. ${MAKE_PLAN_JSON}`];
  return ['is not JSON, nor any other file that Planwalk reads'];
}
