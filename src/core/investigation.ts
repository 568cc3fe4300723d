import { loadCatalog } from './catalog/load';
import type { Document } from './input/documents';
import { InputError } from './input/errors';
import { buildModel } from './import/plan';
import type { Model } from './model/model';
import { collectNameFacts } from './import/names/collect';
import type { InstanceValues } from './import/values';
import type { Details } from './privacy/details';
import { maskModel } from './privacy/mask-model';
import { createMasker, type Masker } from './privacy/masker';
import { planDetails } from './privacy/plan-details';
import { attachRecordings, modelWithoutPlan } from './import/logs/attach';
import { savedDetails } from './saved/details';
import type { SavedDocument, SavedWork } from './saved/format';

/** One change, opened from its files or from an export. */
export interface Investigation {
  /** It holds no secret. */
  model: Model;
  details: Details;
  /** For text that does not come from the model. An export knows no secrets, so there it hides nothing. */
  masker: Masker;
  /** The settings, notes and view that an export came with. */
  saved?: SavedWork;
}

function investigate(documents: Document[], model: Model, values: InstanceValues[], masker: Masker): Investigation {
  const masked = maskModel(model, masker);
  return { model: masked, details: planDetails(documents, masked, values, masker.mask), masker };
}

async function openPlan(documents: Document[]): Promise<Investigation> {
  const { model, values } = buildModel(documents, await loadCatalog(documents));
  const masker = createMasker(documents, model);
  const named = { ...model, names: collectNameFacts(model, values, masker.mask) };
  return investigate(documents, attachRecordings(named, documents, masker.mask), values, masker);
}

function openWithoutPlan(documents: Document[]): Investigation {
  const masker = createMasker(documents, null);
  return investigate(documents, modelWithoutPlan(documents, masker.mask), [], masker);
}

function reopen({ name, saved }: SavedDocument, documents: Document[]): Investigation {
  const other = documents.find((document) => document.kind !== 'saved');
  if (other) {
    throw new InputError(
      other.name,
      `cannot be added to ${name}, which no longer holds the plan's values and so cannot tell which are secret`,
      'Give the original plan JSON with it; the notes carry over.',
    );
  }
  return { model: saved.model, details: savedDetails(saved), masker: createMasker([], null), saved: saved.work };
}

/** Opens documents that `chooseDocuments` has passed. An export that comes with a plan lends it its notes and settings. */
export async function openInvestigation(documents: Document[]): Promise<Investigation> {
  const exported = documents.find((document) => document.kind === 'saved');
  if (!documents.some((document) => document.kind === 'plan')) {
    return exported ? reopen(exported, documents) : openWithoutPlan(documents);
  }
  const investigation = await openPlan(documents.filter((document) => document.kind !== 'saved'));
  // The view is left behind, because its indexes belong to the other model.
  return exported ? { ...investigation, saved: { ...exported.saved.work, view: null } } : investigation;
}
