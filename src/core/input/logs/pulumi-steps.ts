import stripAnsi from 'strip-ansi';
import { unique } from '../../base/collections';
import { isObject } from '../../base/json';
import type { LoggedOp } from '../../model/recordings';
import { pulumiResource, type PulumiResource } from '../formats/pulumi-state';
import { fieldsOf, textOf, textsOf, type Fields } from './fields';
import type { LoggedError, LoggedResource, PulumiStep, PulumiSteps } from './log';

/** The steps that reach a provider. `replace` is only a marker, and `discard` only edits the state. */
const PROVIDER_OPS = new Map<unknown, LoggedOp>([
  ['create', 'create'],
  ['create-replacement', 'create'],
  ['update', 'update'],
  ['delete', 'delete'],
  ['delete-replaced', 'delete'],
  ['read', 'read'],
  ['read-replacement', 'read'],
  ['import', 'read'],
  ['import-replacement', 'read'],
]);

export function providerOp(op: unknown): LoggedOp | undefined {
  return PROVIDER_OPS.get(op);
}

/** `records` and `reasons` are the old and the new, and those of the diff and of the replacement. */
export function stepOf({ op, urn }: Fields, records: unknown[], reasons: unknown[]): PulumiStep[] {
  if (typeof op !== 'string' || typeof urn !== 'string' || !urn.startsWith('urn:pulumi:')) return [];
  const [old, next] = records.map((record) =>
    pulumiResource(record, new Map()) ? undefined : (record as PulumiResource),
  );
  return [{ op, urn, old, new: next, diffReasons: textsOf(reasons[0]), replaceReasons: textsOf(reasons[1]) }];
}

export function summarised(counts: unknown, diagnostics: Fields[]): Omit<PulumiSteps, 'from' | 'steps'> {
  const { same = 0 } = fieldsOf(counts);
  return {
    sameCount: isObject(counts) && typeof same === 'number' ? same : null,
    failed: diagnostics.some(({ severity }) => severity === 'error'),
    namesHcl: diagnostics.some(({ message }) => textOf(message)?.includes('pulumi-language-hcl')),
  };
}

/** The resources that a file mentions, other than components and providers. */
export class ResourceList {
  private readonly byUrn = new Map<string, LoggedResource>();

  get all(): LoggedResource[] {
    return [...this.byUrn.values()];
  }

  /** Takes whichever of its old and new records a step has, and gives the URN if it is one that belongs here. */
  add(urn: unknown, ...records: Fields[]): string | undefined {
    if (typeof urn !== 'string' || !urn.startsWith('urn:pulumi:')) return undefined;
    const type = urn.split('::')[2]?.split('$').at(-1) ?? '';
    // A saved plan has no record for a pure delete, so there only the type can show a component.
    const custom = records.length > 0 ? records.some((record) => record.custom === true) : !isComponentType(type);
    if (type === '' || type.startsWith('pulumi:providers:') || !(custom || this.byUrn.has(urn))) return undefined;
    const dependencies = records.flatMap((record) => [
      ...textsOf(record.dependencies),
      ...Object.values(fieldsOf(record.propertyDependencies)).flatMap(textsOf),
    ]);
    const known = this.byUrn.get(urn)?.dependencies ?? [];
    this.byUrn.set(urn, { urn, type, dependencies: unique([...known, ...dependencies]) });
    return urn;
  }
}

function isComponentType(type: string): boolean {
  return type.startsWith('components:') || type === 'pulumi:pulumi:Stack';
}

const COLOUR_DIRECTIVE = /<\{%[^%]*%\}>/g;
/** Pulumi closes every failed run with one of these, which add nothing to the errors before them. */
const CLOSING_WORDS = /^(?:update|preview|destroy) failed$/;

/** The bridge reports a provider's error twice, once as a log line, so an error that holds another replaces it. */
export function errorsIn(diagnostics: Fields[]): LoggedError[] {
  const bySubject = new Map<string | null, string[]>();
  for (const { severity, message, urn } of diagnostics) {
    if (severity !== 'error') continue;
    const plain = stripAnsi(textOf(message) ?? '').replace(COLOUR_DIRECTIVE, '');
    const text = plain.replace(/^(?:error: |\[ERROR\] :? ?)+/, '').trim();
    const subject = textOf(urn) ?? null;
    const texts = bySubject.get(subject) ?? [];
    const previous = texts.at(-1);
    if (previous?.includes(text.replace(/:$/, ''))) continue;
    if (previous !== undefined && text.includes(previous)) texts.pop();
    texts.push(text);
    bySubject.set(subject, texts);
  }
  const errors = [...bySubject].flatMap(([subject, texts]) => texts.map((text) => ({ subject, text })));
  const telling = errors.filter(({ text }) => !CLOSING_WORDS.test(text));
  return telling.length > 0 ? telling : errors;
}
