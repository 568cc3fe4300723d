/** From the blocks of one module to its `ModuleConfig`. */
import type {
  Lifecycle,
  ModuleCall,
  ModuleConfig,
  NamedValue,
  Reference,
  Repeatable,
  ResourceConfig,
} from '../configuration';
import { distinct, referencesOf } from './expression-references';
import { bodyReads, valueReads } from './reads';
import { blocksOf, wordOf, type Block, type Body, type Expression } from './syntax';

const REPEATING = ['count', 'for_each', 'depends_on'];
const RESOURCE_META = new Set([...REPEATING, 'provider']);
const CALL_META = new Set([...REPEATING, 'source', 'version', 'providers']);
const META_BLOCKS = new Set(['lifecycle', 'provisioner', 'connection']);

export function moduleConfig(module: Body): ModuleConfig {
  const checked = blocksOf(module, 'check').flatMap((check) => blocksOf(check, 'data'));
  return {
    resources: [
      ...blocksOf(module, 'resource', 'data', 'ephemeral').map(resourceOf),
      ...blocksOf(module, 'action').map(actionOf),
      ...checked.map((block) => ({ ...resourceOf(block), inCheck: true })),
    ],
    locals: blocksOf(module, 'locals').flatMap((block) =>
      [...block.attributes].map(([name, value]) => ({ name, value: valueReads(value), waits: [] })),
    ),
    outputs: blocksOf(module, 'output').map(outputOf),
    variables: blocksOf(module, 'variable').map(variableOf),
    calls: blocksOf(module, 'module').map(callOf),
  };
}

function referencesIn(bodies: Body[]): Reference[] {
  return distinct(bodies.flatMap((body) => bodyReads(body)).flatMap((read) => read.references));
}

function itemsOf(list: Expression | undefined): Expression[] {
  return list?.kind === 'tuple' ? list.items : [];
}

/** Configurations from before Terraform 0.12 quote references, and that is still accepted. */
function unquoted(expression: Expression): Expression {
  if (expression.kind !== 'literal' || typeof expression.value !== 'string') return expression;
  const [name = '', ...rest] = expression.value.split('.');
  return {
    kind: 'traversal',
    root: { kind: 'name', name },
    steps: rest.map((step) => ({ kind: 'attribute', name: step })),
  };
}

function dependsOnOf(block: Block): Reference[] {
  return itemsOf(block.attributes.get('depends_on')).flatMap((item) => referencesOf(unquoted(item)));
}

function repeatableOf(name: string, block: Block, meta: Set<string>): Repeatable {
  const written: Body = {
    attributes: new Map([...block.attributes].filter(([each]) => !meta.has(each))),
    blocks: block.blocks.filter(({ type }) => !META_BLOCKS.has(type)),
  };
  const repeatable: Repeatable = { name, arguments: bodyReads(written), dependsOn: dependsOnOf(block) };
  for (const kind of ['enabled', 'count', 'for_each'] as const) {
    const expression = (kind === 'enabled' ? blocksOf(block, 'lifecycle')[0] : block)?.attributes.get(kind);
    if (expression) repeatable.repetition = { kind, references: referencesOf(expression) };
  }
  return repeatable;
}

function resourceOf(block: Block): ResourceConfig {
  const name = [...(block.type === 'resource' ? [] : [block.type]), ...block.labels].join('.');
  const atCreation = blocksOf(block, 'provisioner').filter((each) => wordOf(each.attributes.get('when')) !== 'destroy');
  return {
    ...repeatableOf(name, block, RESOURCE_META),
    lifecycle: lifecycleOf(blocksOf(block, 'lifecycle')[0] ?? { attributes: new Map(), blocks: [] }),
    provisioning: referencesIn([...atCreation, ...blocksOf(block, 'connection')]),
    ...(block.written && { written: block.written }),
  };
}

/** An action's arguments are in its `config` block. */
function actionOf(block: Block): ResourceConfig {
  const [config] = blocksOf(block, 'config');
  const attributes = new Map([...(config?.attributes ?? []), ...block.attributes]);
  return resourceOf({ ...block, attributes, blocks: config?.blocks ?? [] });
}

function lifecycleOf(body: Body): Lifecycle {
  const conditions = blocksOf(body, 'precondition', 'postcondition');
  return {
    createBeforeDestroy: wordOf(body.attributes.get('create_before_destroy')) === 'true',
    preventDestroy: wordOf(body.attributes.get('prevent_destroy')) === 'true',
    ...(body.attributes.has('destroy') && { setsDestroy: true }),
    ignoreChanges: ignoredPaths(body.attributes.get('ignore_changes')),
    triggers: itemsOf(body.attributes.get('replace_triggered_by')).flatMap((item) => referencesOf(item).slice(0, 1)),
    ...(conditions.length > 0 && { conditions: referencesIn(conditions) }),
  };
}

function ignoredPaths(list: Expression | undefined): string[] | 'all' {
  const paths = itemsOf(list).map(ignoredPath);
  return wordOf(list) === 'all' || paths.includes('*') ? 'all' : paths.filter(Boolean);
}

/** A map's key stays: `tags["Name"]` does not ignore the other tags. */
function ignoredPath(item: Expression): string {
  if (item.kind !== 'traversal') return wordOf(item) ?? '';
  const names = item.steps.flatMap((step) => {
    if (step.kind === 'attribute') return step.name;
    return step.kind === 'index' && step.key.kind === 'literal' && typeof step.key.value === 'string'
      ? step.key.value
      : [];
  });
  return [wordOf(item.root), ...names].join('.');
}

function callOf(block: Block): ModuleCall {
  const source = block.attributes.get('source');
  return {
    ...repeatableOf(block.labels[0] ?? '', block, CALL_META),
    ...(source?.kind === 'literal' && { source: String(source.value) }),
  };
}

function outputOf(block: Block): NamedValue {
  const value = block.attributes.get('value');
  return {
    name: block.labels[0] ?? '',
    value: value ? valueReads(value) : [],
    waits: distinct([...dependsOnOf(block), ...referencesIn(blocksOf(block, 'precondition'))]),
  };
}

function variableOf(block: Block): NamedValue {
  const [name = ''] = block.labels;
  const validated = referencesIn(blocksOf(block, 'validation'));
  const waits = validated.filter((each) => each.kind !== 'variable' || each.name !== name);
  const sensitive = wordOf(block.attributes.get('sensitive')) === 'true';
  return {
    name,
    value: [],
    waits,
    ...(sensitive && { sensitiveDefault: literalsIn(block.attributes.get('default')) }),
  };
}

function literalsIn(expression: Expression | undefined): string[] {
  if (expression?.kind === 'object') return expression.entries.flatMap(({ value }) => literalsIn(value));
  return expression?.kind === 'literal' ? [String(expression.value)] : itemsOf(expression).flatMap(literalsIn);
}
