/** What the naming habits of providers suggest about a type that no table covers. */

/** Arguments that place an object somewhere: two objects that differ in one of them are not the same. */
export const PLACE_ARGUMENTS = ['region', 'project'];

const PARENT_ARGUMENT = /^(parent|namespace|tenant|zone|location|database|schema|cluster)$|_(id|name|arn)$/;
const DESCRIPTIVE_NAME = /^(display|friendly|dns|host|user|first|last|sku|tier)_name$/;
const DATA_STORE = /_(bucket|database|disk|volume|table|repository|file_system|dataset|queue)$/;
const POINTER_SUFFIX = /_(name|id|arn|url|identifier|link|ref|key_ref)$/;
const BARE_POINTER = /^(name|id|arn)$/;
const DECORATION = /(^|\.)(tags|tags_all|labels|annotations|description|comment|display_name|timeouts)(\.|$)/;
const FREE_TEXT =
  /(^|[._])(value|policy|data|content|input|triggers|replace|keepers|environment|env|definitions?|body|dimensions|source_arn|resources)(\.|$)/;
const NOT_A_KIND = /(name|path|key|url|uri|prefix|file|source|image|pattern|branch|ref|dir|directory|type|id)s?$/;
/** Words that end many unrelated types, so the word before them must agree too. */
const VAGUE_KINDS = new Set(['group', 'policy', 'set', 'configuration', 'rule', 'key', 'account', 'profile', 'zone']);
/** Words that end a type, yet as an argument mean something else. */
const FALSE_KINDS = new Set(['version', 'action', 'type', 'service', 'method', 'domain', 'file', 'resource', 'stage']);

/** One spelling for a type that has several: `kubernetes_secret_v1`, `aws_alb`, or its data source. */
export function plainType(type: string): string {
  return type
    .replace(/^data\./, '')
    .replace(/_v\d+$/, '')
    .replace(/^aws_alb/, 'aws_lb');
}

export function defaultNameArguments(type: string): string[] {
  const words = plainType(type).split('_');
  const kind = words.at(-1) ?? '';
  const longKind = words.slice(-2).join('_');
  return ['name', `${longKind}_name`, `${kind}_name`, kind, 'identifier', `${kind}_identifier`, `${kind}_id`];
}

export function looksLikeDataStore(type: string): boolean {
  return DATA_STORE.test(type) && !type.endsWith('route_table');
}

export function looksLikeParentArgument(argument: string): boolean {
  return PARENT_ARGUMENT.test(argument) && !DESCRIPTIVE_NAME.test(argument);
}

/** Tags and descriptions: whatever they say, nothing acts on it. */
export function isDecoration(path: string): boolean {
  return DECORATION.test(path);
}

/** Text that the service stores without checking what it names. */
export function isFreeText(path: string): boolean {
  return FREE_TEXT.test(path);
}

/** Whether an argument such as `namespace` could be called after a kind of resource; `path` could not. */
export function couldNameAKind(path: string): boolean {
  return !NOT_A_KIND.test(kindWordsOf(path).at(-1) ?? 'name');
}

/** The kind that an argument is called after: `log_group_name` and `log_group.name` both give log, group. */
function kindWordsOf(path: string): string[] {
  const steps = path.toLowerCase().split('.');
  const last = steps.pop() ?? '';
  const step = BARE_POINTER.test(last) ? (steps.pop() ?? '') : last;
  const singular = step.replace(/ies$/, 'y').replace(/([^s])s$/, '$1');
  return singular.replace(POINTER_SUFFIX, '').split('_').filter(Boolean);
}

/** Whether an argument of one type is called after another type, as `table_name` is after `aws_dynamodb_table`. */
export function isCalledAfter(holderType: string, path: string, targetType: string): boolean {
  const words = kindWordsOf(path);
  const target = plainType(targetType).split('_');
  const kind = words.at(-1);
  if (kind === undefined || kind !== target.at(-1)) return false;
  if (!VAGUE_KINDS.has(kind) && !FALSE_KINDS.has(kind)) return true;
  return words.length > 1 ? words.at(-2) === target.at(-2) : sameService(holderType, targetType);
}

/** Types of a small provider have no service word: `pulsar_topic` beside `aws_sns_topic`. */
function sameService(first: string, second: string): boolean {
  const [a, b] = [plainType(first).split('_'), plainType(second).split('_')];
  return a[0] === b[0] && (a[1] === b[1] || b.length === 2);
}
