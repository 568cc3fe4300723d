/** The HCL that makes an edit. */
import { targetsFor } from '../analysis/edits/plan-edits';
import { traitsAt } from '../analysis/traits';
import { at, groupBy, unique } from '../base/collections';
import { blockAddress, blockOf, findInstances, speaksPulumi } from '../model/lookup';
import type { Model } from '../model/model';
import type { ConfigEdit } from '../model/settings';
import type { Block, InstanceId } from '../model/stack';
import { resourceOptionsOf } from './resource-options';

/** A string literal that starts no template. */
function hclString(text: string): string {
  return JSON.stringify(text).replace(/[$%](?=\{)/g, '$&$&');
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** How one instance's block refers to another: by its own key where the two pair up. */
function referenceTo(model: Model, from: InstanceId, edit: ConfigEdit, isWhole = false): string {
  const [to = from, other] = targetsFor(model, from, edit);
  const { type, name, repetition } = blockOf(model, to);
  const { key } = at(model.instances, to);
  if (key === undefined || other !== undefined || isWhole) return `${type}.${name}`;
  const isPaired = edit.target === blockAddress(model, to) && blockOf(model, from).repetition;
  const ownKey = blockOf(model, from).repetition === 'count' ? 'count.index' : 'each.key';
  return `${type}.${name}[${isPaired && repetition ? ownKey : typeof key === 'number' ? key : hclString(key)}]`;
}

function valueOf(reference: string, attribute: string | undefined): string {
  const read = (path: string): string => `${reference}.${path.replace('.', '[0].')}`;
  if (attribute === undefined) return reference;
  return attribute.includes('{')
    ? `"${attribute.replace(/\{([^{}]+)\}/g, (_, path: string) => `\${${read(path)}}`)}"`
    : read(attribute);
}

function generatedName(model: Model, id: InstanceId): string[] {
  const {
    unique: [name = 'name'] = [],
    generatedName: argument = 'name_prefix',
    longestPrefix = 32,
  } = traitsAt(model, id);
  const block = blockOf(model, id);
  const label =
    (/^(this|main|default)$/.test(block.name) ? model.blocks[block.module ?? -1]?.name : null) ?? block.name;
  const given = model.names().keptNames.find(({ instance }) => instance === id)?.quote ?? label.replaceAll('_', '-');
  const prefix = `${given.slice(0, longestPrefix - 1).replace(/-+$/, '')}-`;
  const [inner = argument, outer] = argument.split('.').toReversed();
  const line = `${inner} = ${hclString(prefix)} # in place of ${name.split('.').at(-1)}`;
  return outer ? [`${outer} {`, ...indented([line]), '}'] : [line];
}

function argumentLines(model: Model, id: InstanceId, edit: ConfigEdit): string[] {
  const { kind, argument = '', attribute } = edit;
  if (kind === 'generate-name') return generatedName(model, id);
  if (kind === 'change') return [`# a new value for ${argument}`];
  if (kind !== 'read-from') return [];
  const value = valueOf(referenceTo(model, id, edit), attribute);
  return [`${argument} = ${/(_ids|_arns|_names|groups|roles|users)$/.test(argument) ? `[${value}]` : value}`];
}

/** Each list shows only the entries to add. */
function blockLines(model: Model, id: InstanceId, edits: ConfigEdit[]): string[] {
  const list = (name: string, kind: ConfigEdit['kind'], entryOf: (edit: ConfigEdit) => string): string[] => {
    const entries = unique(edits.filter((edit) => edit.kind === kind).map(entryOf));
    return entries.length ? [`${name} = [${entries.join(', ')}]`] : [];
  };
  const lifecycle = [
    ...edits.flatMap(({ kind }) =>
      kind === 'create-first' || kind === 'delete-first' ? `create_before_destroy = ${kind === 'create-first'}` : [],
    ),
    ...list('ignore_changes', 'ignore-changes', ({ argument = '' }) => argument),
    ...list('replace_triggered_by', 'replace-triggered-by', (edit) =>
      valueOf(referenceTo(model, id, edit), edit.attribute),
    ),
  ];
  const options = [
    ...edits.flatMap(({ kind }) =>
      kind === 'protect' || kind === 'retain-on-delete' ? `${kind.replaceAll('-', '_')} = true` : [],
    ),
    ...list('replace_on_changes', 'replace-on-changes', ({ argument = '' }) => argument),
  ];
  return [
    ...edits.flatMap((edit) => argumentLines(model, id, edit)),
    ...list('depends_on', 'depends-on', (edit) => referenceTo(model, id, edit, true)),
    ...(lifecycle.length ? ['lifecycle {', ...indented(lifecycle), '}'] : []),
    ...(options.length ? ['pulumi {', ...indented(options), '}'] : []),
  ];
}

/** The block that an edit is made in. */
export function editedBlock(model: Model, { address }: ConfigEdit): Block | undefined {
  const [id] = findInstances(model, address);
  return id === undefined ? model.blocks.find((block) => block.address === address) : blockOf(model, id);
}

function blockHcl(model: Model, { kind, type, name, module }: Block, edits: ConfigEdit[]): string {
  const [id] = findInstances(model, at(edits, 0).address);
  const header =
    kind === 'module' ? 'module' : kind === 'data' ? `data "${type.replace(/^data\./, '')}"` : `resource "${type}"`;
  return [
    ...(module === null ? [] : [`# in ${at(model.blocks, module).address}`]),
    `${header} "${name}" {`,
    ...indented([
      ...(edits.some((edit) => edit.kind === 'drop-depends-on') ? ['depends_on = []'] : []),
      ...(id === undefined ? [] : blockLines(model, id, edits)),
    ]),
    '}',
  ].join('\n');
}

export type Language = 'hcl' | 'typescript';

export function languageOf(model: Model): Language {
  return speaksPulumi(model) ? 'typescript' : 'hcl';
}

/** Each block with only the lines to add or change. The model is the one before the edits. */
export function hclOf(model: Model, edits: readonly ConfigEdit[]): string {
  if (speaksPulumi(model)) return resourceOptionsOf(model, edits);
  const byBlock = groupBy(
    edits.filter(({ kind }) => kind !== 'moved'),
    (edit) => editedBlock(model, edit),
  );
  const moves = edits.filter(({ kind }) => kind === 'moved');
  return [
    ...[...byBlock].flatMap(([block, some]) => (block ? blockHcl(model, block, some) : [])),
    ...moves.map(({ address, target }) => `moved {\n  from = ${address}\n  to   = ${target}\n}`),
  ].join('\n\n');
}
