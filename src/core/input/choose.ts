import { unique } from '../base/collections';
import type { Document, PlanDocument, SourcesDocument } from './documents';
import { InputError, MAKE_PLAN_JSON, SeveralPlansError } from './errors';
import { toolOf } from './formats/plan';
import type { PlanJson } from './plan-json';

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
    const hasVersions = documents.some((each) => each.kind === 'sources' && each.isBefore);
    if (!hasVersions && documents.every(({ kind }) => NEEDS_A_PLAN[kind])) throw withoutPlan(documents);
    return documents;
  }
  const names = unique(plans.map(({ name }) => name));
  const chosenName = names.length === 1 ? names[0] : planName;
  // A file given again under the same name is a newer version of it.
  const chosen = plans.findLast(({ name }) => name === chosenName);
  if (!chosen) throw new SeveralPlansError(names);
  const tool = toolOf(chosen.plan);
  const roots = documents.filter((each) => each.kind === 'sources').filter(({ onlyFor = tool }) => onlyFor === tool);
  const others = documents.filter((each) => each.kind !== 'sources' && (each.kind !== 'plan' || each === chosen));
  return [...others, ...(roots.length > 1 ? likeliestRoot(roots, chosen.plan) : roots)];
}

/** A repository often holds several root modules. The plan's is the one whose resources and calls differ least from it. */
function likeliestRoot(roots: SourcesDocument[], plan: PlanJson): SourcesDocument[] {
  const { resources = [], module_calls: calls = {} } = plan.configuration?.root_module ?? {};
  const planned = new Set([...resources.map(({ address }) => address), ...Object.keys(calls)]);
  const ranked = roots.map((root) => {
    const module = root.sources.configuration.get('');
    const declared = [...(module?.resources ?? []), ...(module?.calls ?? [])];
    const shared = declared.filter(({ name }) => planned.has(name)).length;
    return { root, differences: declared.length + planned.size - 2 * shared };
  });
  const [best, next] = ranked.toSorted((a, b) => a.differences - b.differences);
  if (!best || best.differences !== next?.differences) return best ? [best.root] : [];
  const { name, sources } = best.root;
  const doubt = `${next.root.name} fits the plan as well as ${name}, which was used. Give only the folder in which the plan was made.`;
  return [{ ...best.root, sources: { ...sources, warnings: [...sources.warnings, doubt] } }];
}

function withoutPlan(documents: Document[]): InputError {
  const given = documents.find(({ kind }) => kind === 'binary-plan') ?? documents[0];
  if (!given) return new InputError('Nothing', 'was given to open', MAKE_PLAN_JSON);
  const remedy =
    given.kind === 'binary-plan'
      ? 'Run `tofu show -json tfplan > plan.json` (or `terraform show`) where it was made, and open both files.'
      : `It can go with a plan JSON. ${MAKE_PLAN_JSON}${given.kind === 'sources' ? ' Without a plan, paste it into the playground, or run `planwalk analyze --before OLD NEW`.' : ''}`;
  return new InputError(given.name, NEEDS_A_PLAN[given.kind] ?? 'is not a plan', remedy);
}
