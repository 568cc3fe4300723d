import type { Document, PlanDocument } from './documents';
import { InputError, MAKE_PLAN_JSON, SeveralPlansError } from './errors';

/** What each kind of file is, where it only adds to a plan. A kind that is not listed can be opened alone. */
const NEEDS_A_PLAN: Partial<Record<Document['kind'], string>> = {
  'binary-plan': 'is a binary plan, which only the tool that made it can decode in full',
  state: 'is a state, which lists what exists but no changes',
  sources: 'holds configuration, but no plan',
  graph: 'is a dependency graph, which has no changes and no values',
  catalog: 'is a catalog of resource types, not a plan',
};

/** The documents to open together: at most one plan, picked by `planName` when there are several. */
export function chooseDocuments(documents: Document[], planName?: string): Document[] {
  const plans = documents.filter((each): each is PlanDocument => each.kind === 'plan');
  if (plans.length === 0) {
    if (documents.every(({ kind }) => NEEDS_A_PLAN[kind])) throw withoutPlan(documents);
    return documents;
  }
  const names = [...new Set(plans.map(({ name }) => name))];
  const chosenName = names.length === 1 ? names[0] : planName;
  // A file given again under the same name is a newer version of it.
  const chosen = plans.findLast(({ name }) => name === chosenName);
  if (!chosen) throw new SeveralPlansError(names);
  return documents.filter((each) => each.kind !== 'plan' || each === chosen);
}

function withoutPlan(documents: Document[]): InputError {
  const given = documents.find(({ kind }) => kind === 'binary-plan') ?? documents[0];
  if (!given) return new InputError('Nothing', 'was given to open', MAKE_PLAN_JSON);
  const remedy =
    given.kind === 'binary-plan'
      ? 'Run `tofu show -json tfplan > plan.json` (or `terraform show`) where it was made, and open both files.'
      : `It can go with a plan JSON. ${MAKE_PLAN_JSON}`;
  return new InputError(given.name, NEEDS_A_PLAN[given.kind] ?? 'is not a plan', remedy);
}
