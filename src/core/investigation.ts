/** From documents to a masked model. */
import { loadCatalog } from './catalog/load';
import { loadBridgedTypes } from './catalog/pulumi/types';
import { Assumptions } from './engines/assumptions';
import { planChange } from './engines/opentofu/planner';
import { withPulumiState } from './engines/pulumi/state';
import { importLogs } from './import/logs/without-plan';
import { importPlan } from './import/plan';
import { choosePulumiFiles, importProgram } from './import/pulumi';
import { withCatalogTypes } from './import/pulumi/names';
import { typeOfToken } from './import/pulumi/urn-address';
import type { InstanceValues } from './import/values';
import type { Problem } from './import/sources/problems';
import type { Document, SourcesDocument } from './input/documents';
import { InputError } from './input/errors';
import type { PlanJson } from './input/plan-json';
import type { Model } from './model/model';
import type { Catalog } from './model/type-facts';
import { markCopiesOfMaps } from './privacy/maps';
import { createMasker } from './privacy/masker';
import { planDetails } from './privacy/plan-details';
import { savedDetails } from './saved/details';
import type { Investigation, SavedInvestigation } from './saved/format';
import { isCopyOf, withLogsOf } from './saved/inherit';
import { maskModel } from './saved/mask-model';

/** Opens documents that `chooseDocuments` has passed. An export that comes with its plan lends it its notes, settings and logs. */
export async function openInvestigation(all: Document[]): Promise<Investigation> {
  const exported = all.find((document) => document.kind === 'saved');
  // The checks load only when an export is given.
  const saved = exported && (await (await import('./saved/decode')).decodeSaved(exported));
  const documents = all.filter(({ kind }) => kind !== 'saved');
  const plan = documents.find((document) => document.kind === 'plan')?.plan;
  const hasOriginal = plan ?? (saved?.model.plan?.program && choosePulumiFiles(documents));
  if (exported && saved && !hasOriginal) return reopen(exported.name, saved, documents);

  const sources = documents.filter((document) => document.kind === 'sources');
  const [before, after] = [sources.find(({ isBefore }) => isBefore), sources.find(({ isBefore }) => !isBefore)];
  if (before && after) return openVersions(before, after, documents);

  const { model, values } = plan ? await openPlan(plan, documents) : await openWithoutPlan(documents);
  const masker = createMasker(documents, plan ? model : null);
  const own = maskModel(model, masker);
  const fits = saved && isCopyOf(saved.model, own);
  const unrelated = `${exported?.name} was made from another plan, so its notes and settings are left out. Open it by itself to read them.`;
  // A copy that was made without the plan has not had its errors masked.
  const masked = fits
    ? maskModel(withLogsOf(saved.model, own), masker)
    : saved
      ? { ...own, warnings: [...own.warnings, unrelated] }
      : own;
  // The view is left behind, because its indexes belong to the other model.
  const work = fits ? { ...saved.work, view: null } : undefined;
  return { model: masked, details: planDetails(documents, masked, values, masker), masker, saved: work };
}

/** With what the prediction has to say about the sources, for an editor to show in place. */
export async function openVersions(
  before: SourcesDocument,
  after: SourcesDocument,
  documents: Document[] = [before, after],
): Promise<Investigation & { problems: Problem[] }> {
  const { predictFromSources } = await import('./prediction');
  const { model, values, problems, states } = await predictFromSources(
    before,
    after,
    documents,
    catalogsAmong(documents),
  );
  const masker = createMasker([...documents, ...states], null);
  const masked = maskModel(model, masker);
  return { model: masked, details: planDetails(documents, masked, values, masker), masker, saved: undefined, problems };
}

/** As in `write-fix.ts`, which loads only when it is needed. */
export const writeFix: typeof import('./write-fix').writeFix = async (...given) =>
  (await import('./write-fix')).writeFix(...given);

type Opened = { model: Model; values: InstanceValues[] };

function catalogsAmong(documents: Document[]): Catalog[] {
  return documents.flatMap((document) => (document.kind === 'catalog' ? [document.catalog] : []));
}

async function openPlan(plan: PlanJson, documents: Document[]): Promise<Opened> {
  const catalog = await loadCatalog(
    plan.resource_changes?.map(({ address }) => address) ?? [],
    catalogsAmong(documents),
  );
  const { model, values, formerReads } = importPlan(
    markCopiesOfMaps(plan, documents),
    await withCatalogTypes(documents),
    catalog,
  );
  return { model: withPulumiState(model, formerReads), values };
}

async function openWithoutPlan(documents: Document[]): Promise<Opened> {
  const files = choosePulumiFiles(documents);
  if (!files) return { model: importLogs(await withCatalogTypes(documents)), values: [] };
  const tokens = files.resources.all.map(({ token }) => token);
  const bridged = await loadBridgedTypes(tokens);
  const catalog = await loadCatalog(
    tokens.map((token) => `${typeOfToken(token, bridged)}.any`),
    catalogsAmong(documents),
  );
  const { stack, change, values, withRecordings } = importProgram(files, documents, bridged, catalog);
  return { model: withRecordings(planChange(stack, change, new Assumptions({}))), values };
}

function reopen(name: string, saved: SavedInvestigation, [other]: Document[]): Investigation {
  if (other) {
    throw new InputError(
      other.name,
      `cannot be added to ${name}, which no longer holds the plan's values and so cannot tell which are secret`,
      'Give the original plan JSON with it; the notes carry over.',
    );
  }
  return { model: saved.model, details: savedDetails(saved), masker: createMasker([], null), saved: saved.work };
}
