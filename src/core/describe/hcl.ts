/** Snippets for remedies. */
import { at } from '../base/collections';
import { blockOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { InstanceId } from '../model/stack';

/** A string literal that starts no template. */
export function hclString(text: string): string {
  return JSON.stringify(text).replace(/[$%](?=\{)/g, '$&$&');
}

/** The instance's block, with only the lines to add or change. */
export function blockWith(model: Model, id: InstanceId, lines: string[]): string {
  const { kind, type, name, module } = blockOf(model, id);
  const header = kind === 'data' ? `data "${type.replace(/^data\./, '')}"` : `resource "${type}"`;
  return [
    ...(module === null ? [] : [`# in ${at(model.blocks, module).address}`]),
    `${header} "${name}" {`,
    ...lines.map((line) => `  ${line}`),
    '}',
  ].join('\n');
}

export function lifecycle(...lines: string[]): string[] {
  return ['lifecycle {', ...lines.map((line) => `  ${line}`), '}'];
}

export function lifecycleHcl(model: Model, id: InstanceId, line: string): string {
  return blockWith(model, id, lifecycle(line));
}

export function createFirstOn(model: Model, id: InstanceId): string {
  return lifecycleHcl(model, id, 'create_before_destroy = true');
}

/** How one instance's block would refer to another. Null when they are in different modules. */
export function referenceTo(model: Model, from: InstanceId, to: InstanceId): string | null {
  const [reader, target] = [at(model.instances, from), at(model.instances, to)];
  if (reader.moduleAddress !== target.moduleAddress) return null;
  const { type, name, repetition } = blockOf(model, to);
  if (target.key === undefined) return `${type}.${name}`;
  const isPaired = reader.key === target.key && repetition === blockOf(model, from).repetition;
  const literal = typeof target.key === 'number' ? target.key : hclString(target.key);
  return `${type}.${name}[${isPaired ? (repetition === 'count' ? 'count.index' : 'each.key') : literal}]`;
}

/** A nested path may lead through blocks or maps, so only its last name is written out. */
export function assignment(path: string, expression: string): string[] {
  const cut = path.lastIndexOf('.');
  const name = path.slice(cut + 1);
  const value = /(_ids|_arns|_names|groups|roles|users)$/.test(name) ? `[${expression}]` : expression;
  return [
    ...(cut < 0 ? [] : [`# inside ${JSON.stringify(path.slice(0, cut))}`]),
    `${/^[\w-]+$/.test(name) ? name : hclString(name)} = ${value}`,
  ];
}

export function attributeOf(reference: string, path: string): string {
  return `${reference}.${path.replace('.', '[0].')}`;
}

export type Move = [from: string, to: string];

const MOST_MOVED_BLOCKS = 60;

export function movedBlocks(moves: Move[]): string {
  const blocks = moves.slice(0, MOST_MOVED_BLOCKS).map(([from, to]) => `moved {\n  from = ${from}\n  to   = ${to}\n}`);
  const rest = moves.length - blocks.length;
  return [...blocks, ...(rest > 0 ? [`# and ${rest} more like these`] : [])].join('\n\n');
}
