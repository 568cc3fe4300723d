/** Writes a fix into the edited version of a root module. */
import { countedItems } from './import/sources/counted-items';
import type { SourcesDocument } from './input/documents';
import type { HclWasm } from './input/reader';
import { loadHclParser } from './input/sources/parser';
import { withFix } from './input/sources/patch';

/** Null if that takes more than the fix's HCL says. `applied` is the version that its `moved` blocks start from. */
export async function writeFix(
  text: string,
  hcl: string,
  applied: SourcesDocument,
  hclWasm: HclWasm,
): Promise<string | null> {
  return withFix(text, hcl, await loadHclParser(hclWasm), countedItems(applied.sources));
}
