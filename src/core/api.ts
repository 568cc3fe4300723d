/** The one entry to the core for the page and the command line. `index.ts` is the smaller, released library. */
export { changesCausedBy, notableInstances } from './analysis/causes';
export { dependencyEdges, type DependencyEdge } from './analysis/edges';
export type { Consequences } from './analysis/consequences';
export { withoutExperiments } from './analysis/experiment';
export type { Severity } from './analysis/findings/finding';
export { absenceOf, aftermathOf, overlapOf } from './analysis/lifetime';

export { orderedAround } from './analysis/order';
export { criticalPath } from './analysis/waits';
export { inModule, moduleSteps, withKey, withoutKeys } from './base/address';
export { at, groupBy, own, perObject, remember, unique } from './base/collections';
export { depthsIn, findComponents, type Neighbours } from './base/graph';
export { capitalise, formatSeconds, listInWords, plural, roughly } from './base/words';
export { compare, settingsFor, type Comparison } from './comparison';
export { analyze, shownRun, worstFirst, type Analysis } from './describe/analysis';
export { captionOf, explainStart } from './describe/captions';
export { causeGroups, explainDecision, type CauseGroup } from './describe/causes';
export { endingOf, type Ending } from './describe/consequences';
export type { Divergence } from './describe/divergences';
export type { Experiment } from './describe/experiment';
export type { Finding } from './describe/findings';
export type { FileAdvice, Guess } from './describe/guesses';
export type { Headline } from './describe/headline';
export { describeCaveats, type Uncertainty } from './describe/limits';
export { describeMoment, secondsAt } from './describe/moments';
export type { Fix } from './describe/fixes';
export { nounOf } from './describe/nouns';
export { whyNotReplayed } from './describe/replay/replay';
export { replaySections, type ReplayAccount, type ReplayItem, type ReplaySection } from './describe/replay/sections';
export { escapeTerminal } from './describe/reports/escape';
export { renderMarkdown } from './describe/reports/markdown';
export { postmortem } from './describe/reports/postmortem';
export { secrecyInWords } from './describe/secrecy';
export type { Outline, Scope } from './describe/reports/sections/section';
export { isQuiet, summaryOutline } from './describe/reports/sections/summary';
export { whyOutlines } from './describe/reports/sections/why';
export { PLAIN_STYLE, renderText, type TextStyle } from './describe/reports/text';
export type { Verdict } from './describe/verdict';
export { decidingWait, explainCycle, waitersOf, waitsOf, type StepWait } from './describe/waits';
export { describeInstances, stepName, termsOf, typeTitle } from './describe/wording';
export { blockTitle, printedUrnOf, propertyOf, speaksPulumi, titleOf } from './model/lookup';
export { ownFirst } from './analysis/predict';
export { attemptAt } from './analysis/replay/damage';
export { lengthInWords, loggedLength, timeInWords } from './describe/replay/phrases';
export { stepsByInstance, tookEffect } from './engines/run';
export type { Basis } from './engines/confidence';
export { kindOfAction, type Action, type ActionKind, type Decision } from './engines/decision';
export { hasOwnDuration } from './engines/durations';
export { PULUMI_PROFILES } from './engines/pulumi/profiles';
export type { Certainty, Op, Run, Step, StepIndex, Wait } from './engines/run';
export { isStronger } from './engines/step-graph';
export { chooseDocuments } from './input/choose';
export type { Document, InputFile } from './input/documents';
export { InputError } from './input/errors';
export { isWorthEntering, isWorthReading } from './input/folders';
export { catalogDocument } from './input/formats/catalog';
export { DATA_ELEMENT_ID, OFFLINE_PAGE, PUBLIC_FILES_ID, withDataElement } from './input/formats/export';
export { checkFileSize, LIMITS } from './input/limits';
export { readFiles } from './input/read';
export type { HclWasm } from './input/reader';
export { DecodedFile } from './input/text-file';
export { readVersions, versionsAmong } from './input/versions';
export { loadNames } from './catalog/names';
export { loadCatalog, measuredTypes, MEASURED_PROVIDERS } from './catalog/load';
export { SourcesError, type Problem } from './import/sources/problems';
export { openInvestigation, openVersions, writeFix } from './investigation';
export { FILE_TITLES, type FileNote } from './model/files';
export { blockOf, findInstances, foldAddresses, labelOf, plannedOf, survives } from './model/lookup';
export type { Model } from './model/model';
export { EMPTY_NOTEBOOK, isBlank, type Moment, type Note, type Notebook, type Question } from './model/notebook';
export type { PlannedAction, PlanSummary } from './model/plan';
export {
  DEFAULT_SETTINGS,
  editsOf,
  SIDES,
  withEdits,
  type ConfigEdit,
  type PulumiProfileKey,
  type Settings,
  type Side,
} from './model/settings';
export type { Block, BlockId, InstanceId } from './model/stack';
export { diffLines, lineText, type DiffLine } from './diff/lines';
export type { Details, SourceExcerpt } from './privacy/details';
export { checkDurations, requireAmong, requireBlocks, requireInstances } from './requests';
export { encodeSaved } from './saved/encode';
export { fingerprintOf } from './saved/fingerprint';
export type { Investigation, SavedSelection, SavedView, SavedWork } from './saved/format';
export { LINK_VERSION, parseLink, type LinkParts } from './saved/link-parts';
export { readLink, writeLink, type LinkedView } from './saved/link';
export { withoutLocalPaths, withoutValues } from './saved/mask-model';
export { maskNotebook, redact, type RedactOptions } from './saved/redact';
export { EDIT_SYNTAX, parseEdit } from './model/edit-flags';
export {
  audit,
  auditSettings,
  exposuresOf,
  progressInWords,
  type Audit,
  type Progress,
  type Stepwise,
} from './describe/audit/audit';
export { auditOutline, jsonAudit } from './describe/audit/report';
export type { AuditRow } from './describe/audit/rows';
export type { Exposure } from './describe/audit/threats';
export { CONDITIONS, gatedAnalysis, gatedAudit, gatedNews, meetsAny, type Gated } from './gate';
export { actionChangeInWords, beforeAfter } from './describe/before-after';
export { CHANGE_TITLES, linesOf, listChanges, subjectOf, type ChangeKind, type ListedChange } from './describe/changes';
export { beforeAfterOutline, jsonBeforeAfter } from './describe/reports/before-after';
export { summariseStack, summariseUnread, worstStackFirst, type StackSummary } from './describe/reports/roll-up';
export { splitStacks, type Stacks } from './input/stacks';
export { openStacks, rollUp, type SharedSettings } from './stacks';
