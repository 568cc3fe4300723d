/** The tab's history entry remembers which kept work it shows, so that a reload comes back to it. */
import { DATA_ELEMENT_ID } from '../../src/core/api';

/** The data of the export that this page is, if it is one. */
export function ownData(): HTMLElement | null {
  return document.getElementById(DATA_ELEMENT_ID);
}

/** Gzip ends in a checksum, so this changes when the export's file is written anew. */
function stamp(): string {
  return ownData()?.textContent.slice(-24) ?? '';
}

export function markTab(id: string | null): void {
  if (markOfTab() !== id) history.replaceState(id && { kept: id, stamp: stamp() }, '');
}

export function markOfTab(): string | null {
  const mark = history.state as { kept?: string; stamp?: string } | null;
  return mark?.stamp === stamp() ? (mark.kept ?? null) : null;
}
