/** What each replacement would do to the stack as it stands once the plan is applied. */
import { candidatesIn, tryAuditFix, type AuditFixResult } from '../../analysis/audit/fixes';
import {
  byRank,
  byWorstCase,
  representativesOf,
  tryReplacing,
  type Replacement,
} from '../../analysis/audit/replacement';
import { probesFor, threatsFrom, type Threat } from '../../analysis/audit/threats';
import type { Candidate } from '../../analysis/fixes/candidates';
import { appliedStack, predict } from '../../analysis/predict';
import { dataIn } from '../../analysis/traits';
import { at, unique } from '../../base/collections';
import { REJECTED } from '../../engines/run';
import { InputError, MAKE_PLAN_JSON } from '../../input/errors';
import { isInState } from '../../model/lookup';
import type { Model } from '../../model/model';
import { DEFAULT_SETTINGS, editsOf, withEdits, type Settings } from '../../model/settings';
import type { BlockId } from '../../model/stack';
import type { Headline } from '../headline';
import { describeCaveats } from '../limits';
import { MOST_RESOURCES_TRIED } from '../fixes';
import { describeRow, type AuditRow } from './rows';
import { auditHeadline, describeAuditFix, limitsOf, type AuditFix } from './summary';
import { describeThreats, type Exposure } from './threats';

export interface Audit {
  /** The stack after the apply. */
  model: Model;
  settings: Settings;
  headline: Pick<Headline, 'sentence' | 'severity' | 'basis'> & { totals: string };
  /** One for each managed block, the worst first. */
  rows: AuditRow[];
  exposures: Exposure[];
  /** What pulumi-hcl would not take. */
  rejected: string[];
  /** Those that remove the most hazards come first. Null where none was tried. */
  fixes: AuditFix[] | null;
  /** Why it may miss something. */
  limits: string[];
}

export interface Progress {
  task: 'replacements' | 'edits' | 'fixes';
  done: number;
  total: number;
}

const TASKS: Record<Progress['task'], string> = {
  replacements: 'Replacing block',
  edits: 'Trying edit',
  fixes: 'Trying fix',
};

export function progressInWords({ task, done, total }: Progress): string {
  return `${TASKS[task]} ${done + 1} of ${total}`;
}

/** Work that pauses after each small piece, so that its caller can show progress or give up. */
export type Stepwise<Result> = Generator<Progress, Result>;

export interface AuditOptions {
  /** For the reverse question. By default, all that holds data. */
  targets?: BlockId[];
  triesAllFixes?: boolean;
}

const MOST_CANDIDATES = 16;
const MOST_FIXES = 6;

/** The reader's edits and guesses count, and no other experiment does. */
export function auditSettings(settings: Settings): Settings {
  const { engine, guesses, only } = settings;
  const edits = editsOf(settings).filter(({ kind }) => kind !== 'change');
  return withEdits({ ...DEFAULT_SETTINGS, engine, guesses, only, afterApply: true }, edits);
}

function* eachOf<Item>(task: Progress['task'], items: Item[], visit: (item: Item) => void): Stepwise<void> {
  for (const [done, item] of items.entries()) {
    yield { task, done, total: items.length };
    visit(item);
  }
}

export function* audit(real: Model, chosen: Settings, { targets, triesAllFixes }: AuditOptions = {}): Stepwise<Audit> {
  if (!real.plan)
    throw new InputError(
      real.files[0]?.name ?? 'This',
      'does not show what depends on what, so it cannot be audited',
      MAKE_PLAN_JSON,
    );
  // A copy has stages of its own, so the trials do not push the real plan out of theirs.
  const [given, settings] = [{ ...real }, auditSettings(chosen)];
  const model = appliedStack(given, settings);
  const blocks = [...model.blocks.keys()].filter((block) =>
    at(model.blocks, block).instances.some((id) => isInState(model, id)),
  );
  const triesFixes = triesAllFixes || model.instances.length <= MOST_RESOURCES_TRIED;

  const found: { replacement: Replacement; row: AuditRow; candidates: Candidate[] }[] = [];
  const tried: Replacement[] = [];
  yield* eachOf('replacements', blocks, (block) => {
    const trials = representativesOf(model, block).map((id) => tryReplacing(given, settings, id));
    tried.push(...trials.map(([one]) => one));
    const [replacement, results] = at(
      trials.sort(([a], [b]) => byWorstCase(a, b)),
      0,
    );
    found.push({
      replacement,
      row: describeRow(given, results, replacement),
      candidates: triesFixes ? candidatesIn(results, replacement) : [],
    });
  });
  found.sort((a, b) => byRank(a.replacement, b.replacement));

  const stores = blocks.filter((block) =>
    at(model.blocks, block).instances.some((id) => isInState(model, id) && dataIn(model, id)),
  );
  const exposures = yield* exposuresOf(given, settings, targets ?? stores);

  const candidates = new Map(found.flatMap((one) => one.candidates.map((edits) => [JSON.stringify(edits), edits])));
  const fixes: AuditFixResult[] = [];
  const shown = new Set(found.map(({ replacement }) => replacement));
  yield* eachOf('fixes', [...candidates.values()].slice(0, MOST_CANDIDATES), (edits) => {
    const fix = tryAuditFix(given, settings, tried, shown, edits);
    if (fix) fixes.push(fix);
  });

  const rows = found.map(({ row }) => row);
  const { pulumi } = predict(given, { ...settings, afterApply: false }).runs;
  const caveats =
    settings.only === 'opentofu'
      ? []
      : pulumi.caveats.filter(({ kind }) => [...REJECTED, 'ephemeral', 'forgotten'].includes(kind));
  return {
    model,
    settings,
    headline: auditHeadline(model, rows, settings),
    rows,
    exposures,
    rejected: describeCaveats(real, { ...pulumi, caveats }),
    fixes: triesFixes ? bestOf(fixes).map((fix) => describeAuditFix(model, fix)) : null,
    limits: limitsOf(real),
  };
}

/** `settings` are an audit's. */
export function* exposuresOf(given: Model, settings: Settings, targets: BlockId[]): Stepwise<Exposure[]> {
  const threats: Threat[] = [];
  yield* eachOf('edits', probesFor(given, settings, targets), (probe) =>
    threats.push(...threatsFrom(given, probe, targets)),
  );
  return describeThreats(appliedStack(given, settings), targets, threats);
}

/** Of two that edit the same blocks, the better is enough. */
function bestOf(fixes: AuditFixResult[]): AuditFixResult[] {
  const ranked = fixes.toSorted((a, b) => b.removes - a.removes || a.replaces.length - b.replaces.length);
  const placeOf = ({ edits }: AuditFixResult): string => unique(edits.map(({ address }) => address)).join();
  return ranked.filter((fix) => ranked.find((other) => placeOf(other) === placeOf(fix)) === fix).slice(0, MOST_FIXES);
}
