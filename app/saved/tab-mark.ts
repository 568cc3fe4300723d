/** The tab's history entry remembers which kept work it shows, so that a reload comes back to it. */
import type { Environment } from '../session/session';

/** Gzip ends in a checksum, so this changes when the export's file is written anew. */
function stampOf({ embedded }: Environment): string {
  return embedded?.textContent.slice(-24) ?? '';
}

export function markTab(environment: Environment, id: string | null): void {
  if (markOfTab(environment) !== id)
    environment.history.replaceState({ ...environment.history.state, kept: id, stamp: stampOf(environment) }, '');
}

export function markOfTab(environment: Environment): string | null {
  const mark = environment.history.state as { kept?: string; stamp?: string } | null;
  return mark?.stamp === stampOf(environment) ? (mark.kept ?? null) : null;
}
