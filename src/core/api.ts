/** The one entry to the core for the page and the command line. `index.ts` is the smaller, released library. */
export type {
  Analysis,
  Divergence,
  Experiment,
  FileAdvice,
  Guess,
  Remedy,
  Totals,
  Uncertainty,
  Verdict,
} from './analysis/analysis';
export { analyze, shownRun } from './analysis/analyze';
export { causeGroups, consequencesOf, explainDecision } from './analysis/causes';
export { explainCycle } from './analysis/cycle';
export { dependencyEdges } from './analysis/edges';
export { totalsOf } from './analysis/experiment';
export type { CauseGroup, DependencyEdge, StepWait } from './analysis/explanation';
export { FINDING_KINDS, SEVERITIES, type Finding, type Severity } from './analysis/findings/finding';
export { absenceOf, aftermathOf, overlapOf } from './analysis/lifetime';
export { predict } from './analysis/predict';
export { whyNotReplayed } from './analysis/replay/replay';
export { criticalPath, decidingWait, waitersByStep, waitersOf, waitsOf } from './analysis/waits';
export { inModule, moduleSteps, withoutKeys } from './base/address';
export { at, groupBy, own, perObject, remember, unique } from './base/collections';
export { findComponents, reach, type Neighbours } from './base/graph';
export { capitalise, formatSeconds, listInWords, plural } from './base/words';
export { compare, type Comparison } from './comparison';
export { captionOf, explainStart } from './describe/captions';
export { describeMoment, secondsAt } from './describe/moments';
export { replaySections, type ReplayAccount, type ReplayItem, type ReplaySection } from './describe/replay/sections';
export { escapeTerminal } from './describe/reports/escape';
export { jsonReport, reportedKind } from './describe/reports/json';
export { renderMarkdown } from './describe/reports/markdown';
export { postmortem } from './describe/reports/postmortem';
export type { Outline } from './describe/reports/sections/section';
export { summaryOutline } from './describe/reports/sections/summary';
export { whyOutlines } from './describe/reports/sections/why';
export { PLAIN_STYLE, renderText, type TextStyle } from './describe/reports/text';
export { PULUMI_PROFILES } from './engines/pulumi/profiles';
export {
  SIDES,
  type Action,
  type Basis,
  type Certainty,
  type Confidence,
  type Decision,
  type Op,
  type PulumiProfileKey,
  type Run,
  type Side,
  type Step,
  type StepIndex,
  type Wait,
} from './engines/run';
export { isStronger } from './engines/step-graph';
export { chooseDocuments } from './input/choose';
export type { Document, InputFile } from './input/documents';
export { InputError, SeveralPlansError } from './input/errors';
export { isWorthEntering, isWorthReading } from './input/folders';
export { catalogDocument } from './input/formats/catalog';
export { checkFileSize, LIMITS } from './input/limits';
export { readFiles } from './input/read';
export type { HclWasm } from './input/reader';
export { DecodedFile } from './input/text-file';
export { openInvestigation, type Investigation } from './investigation';
export { blockOf, describeInstances, findInstances, foldAddresses, labelOf } from './model/lookup';
export type { Block, FileNote, Instance, InstanceId, Model, PlannedAction, PlanSummary } from './model/model';
export { EMPTY_NOTEBOOK, isBlank, type Moment, type Note, type Notebook, type Question } from './model/notebook';
export { DEFAULT_SETTINGS, type Settings } from './model/settings';
export type { Details, SourceExcerpt, ValueRow } from './privacy/details';
export { checkDurations, requireInstances } from './requests';
export { DATA_ELEMENT_ID, OFFLINE_PAGE, PUBLIC_FILES_ID, withDataElement } from './saved/element';
export { encodeSaved } from './saved/encode';
export { withoutLocalPaths } from './saved/file-names';
export { fingerprintOf } from './saved/fingerprint';
export type { SavedSelection, SavedView, SavedWork } from './saved/format';
export { LINK_VERSION, parseLink, type LinkParts } from './saved/link-parts';
export { readLink, writeLink, type LinkedView } from './saved/link';
export { maskNotebook, redact, withoutValues, type RedactOptions } from './saved/redact';
