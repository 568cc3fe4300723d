/** From the blocks of one module to its `ModuleConfig`. */
import { argumentsOf, definitionsOf, repetitionOf, resourceName } from '../../hcl/definitions';
import { blocksOf, wordOf, type Block, type Body, type Expression } from '../../hcl/syntax';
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
import { bodyReads } from './reads';

export function moduleConfig(module: Body): ModuleConfig {
  const { resources, locals, outputs, variables, calls } = definitionsOf(module);
  const checked = new Set(blocksOf(module, 'check').flatMap((check) => blocksOf(check, 'data')));
  return {
    resources: Array.from(resources.values(), (block) => ({
      ...resourceOf(block),
      ...(checked.has(block) && { inCheck: true }),
    })),
    locals: Array.from(locals, ([name, value]) => ({ name, references: referencesOf(value), waits: [] })),
    outputs: Array.from(outputs.values(), outputOf),
    variables: Array.from(variables.values(), variableOf),
    calls: Array.from(calls.values(), callOf),
    syntax: module,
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

function repeatableOf(name: string, block: Block): Repeatable {
  const repetition = repetitionOf(block);
  return {
    name,
    arguments: bodyReads(argumentsOf(block)),
    dependsOn: dependsOnOf(block),
    ...(repetition && { repetition: { kind: repetition.kind, references: referencesOf(repetition.expression) } }),
  };
}

function resourceOf(block: Block): ResourceConfig {
  const atCreation = blocksOf(block, 'provisioner').filter((each) => wordOf(each.attributes.get('when')) !== 'destroy');
  return {
    ...repeatableOf(resourceName(block), block),
    lifecycle: lifecycleOf(blocksOf(block, 'lifecycle')[0] ?? { attributes: new Map(), blocks: [] }),
    provisioning: referencesIn([...atCreation, ...blocksOf(block, 'connection')]),
    syntax: block,
  };
}

function lifecycleOf(body: Body): Lifecycle {
  const conditions = blocksOf(body, 'precondition', 'postcondition');
  return {
    createBeforeDestroy: wordOf(body.attributes.get('create_before_destroy')) === 'true',
    preventDestroy: wordOf(body.attributes.get('prevent_destroy')) === 'true',
    ...(body.attributes.has('destroy') && { setsDestroy: true }),
    ignoreChanges: ignoredPaths(body.attributes.get('ignore_changes')),
    triggers: itemsOf(body.attributes.get('replace_triggered_by')).flatMap((expression) =>
      referencesOf(expression)
        .slice(0, 1)
        .map((reference) => ({ ...reference, expression })),
    ),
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
    ...repeatableOf(block.labels[0] ?? '', block),
    ...(source?.kind === 'literal' && { source: String(source.value) }),
  };
}

function outputOf(block: Block): NamedValue {
  return {
    name: block.labels[0] ?? '',
    references: referencesOf(block.attributes.get('value')),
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
    references: [],
    waits,
    ...(sensitive && { sensitiveDefault: literalsIn(block.attributes.get('default')) }),
  };
}

function literalsIn(expression: Expression | undefined): string[] {
  if (expression?.kind === 'object') return expression.entries.flatMap(({ value }) => literalsIn(value));
  return expression?.kind === 'literal' ? [String(expression.value)] : itemsOf(expression).flatMap(literalsIn);
}
