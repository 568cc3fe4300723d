/** One small change for each kind of fix that random changes never call for. */
import type { ConfigEdit } from '../../src/core';
import type { Traits } from '../../src/core/model/type-facts';
import { block, type Files, type Version } from './configuration';

export interface Hazard {
  title: string;
  /** Each must be offered. */
  kinds: ConfigEdit['kind'][];
  traits: Traits;
  change: Record<Version, Files>;
  /** The list behind its `count`, before the change. */
  counted?: string[];
}

const resource = (name: string, ...lines: string[]): string => block(`resource "terraform_data" "${name}"`, lines);
const CREATE_FIRST = block('lifecycle', ['create_before_destroy = true']);
const NAMED: Traits = { name: 'input', unique: ['input'] };

function change(write: (isAfter: boolean) => string[], others: Files = {}): Hazard['change'] {
  const files = (isAfter: boolean): Files => ({ 'main.tf': `${write(isAfter).join('\n\n')}\n`, ...others });
  return { before: files(false), after: files(true) };
}

export const HAZARDS: Hazard[] = [
  {
    title: 'a value that stays the same',
    kinds: ['read-from', 'ignore-changes'],
    traits: {},
    change: change((isAfter) => [
      resource('subnet', 'input = "zone-a"'),
      resource('server', 'input = terraform_data.subnet.output', `triggers_replace = ${isAfter}`, CREATE_FIRST),
      resource('volume', 'triggers_replace = terraform_data.server.output'),
      resource('mount', 'triggers_replace = terraform_data.volume.id'),
    ]),
  },
  {
    title: 'an edit behind an unknown value',
    kinds: ['read-from'],
    traits: {},
    change: change((isAfter) => [
      resource('subnet', 'input = "zone-a"'),
      resource('server', 'input = terraform_data.subnet.output', `triggers_replace = ${isAfter}`, CREATE_FIRST),
      resource('volume', 'triggers_replace = terraform_data.server.output'),
      resource('mount', `triggers_replace = sha1("\${terraform_data.volume.id} ${isAfter}")`),
    ]),
  },
  {
    title: 'an ignored edit behind an unknown value',
    kinds: ['read-from'],
    traits: {},
    change: change((isAfter) => [
      resource('subnet', 'input = "zone-a"'),
      resource('server', 'input = terraform_data.subnet.output', `triggers_replace = ${isAfter}`, CREATE_FIRST),
      resource('volume', 'triggers_replace = terraform_data.server.output'),
      resource(
        'mount',
        'triggers_replace = terraform_data.volume.id',
        `input = "\${terraform_data.volume.id} ${isAfter}"`,
        block('lifecycle', ['ignore_changes = [input]']),
      ),
    ]),
  },
  {
    title: 'a rename',
    kinds: ['moved'],
    traits: NAMED,
    change: change((isAfter) => {
      const name = isAfter ? 'new' : 'old';
      return [resource(name, 'input = "alerts"'), resource('user', `triggers_replace = terraform_data.${name}.id`)];
    }),
  },
  {
    title: 'an item that leaves a list',
    kinds: ['moved'],
    traits: { name: 'triggers_replace', unique: ['triggers_replace'] },
    change: change((isAfter) => [
      block('locals', [`names = ["api", ${isAfter ? '' : '"cart", '}"shop", "web"]`]),
      resource('repository', 'count = length(local.names)', 'triggers_replace = local.names[count.index]'),
    ]),
    counted: ['api', 'cart', 'shop', 'web'],
  },
  {
    title: 'a name with no reference',
    kinds: ['read-from', 'depends-on'],
    traits: { ...NAMED, needs: { triggers_replace: ['terraform_data'] } },
    change: change((isAfter) =>
      isAfter ? [resource('role', 'input = "worker"'), resource('grant', 'triggers_replace = "worker"')] : [],
    ),
  },
  {
    title: 'a child of a replaced parent',
    kinds: ['replace-triggered-by'],
    traits: { ...NAMED, livesIn: { triggers_replace: 'terraform_data' } },
    change: change((isAfter) => [
      resource('table', 'input = "orders"', `triggers_replace = ${isAfter}`),
      resource('item', 'triggers_replace = terraform_data.table.input'),
    ]),
  },
  {
    title: 'a name that is taken',
    kinds: ['delete-first'],
    traits: NAMED,
    change: change((isAfter) => [
      resource('group', 'input = "web"', `triggers_replace = ${isAfter}`, CREATE_FIRST),
      resource('rule', 'triggers_replace = terraform_data.group.id'),
    ]),
  },
  {
    title: 'a name that can be generated',
    kinds: ['generate-name'],
    traits: { name: 'triggers_replace', unique: ['triggers_replace'], generatedName: 'input' },
    change: change((isAfter) => [
      resource('network', `triggers_replace = ${isAfter}`),
      resource(
        'group',
        'triggers_replace = "web"',
        block('lifecycle', ['create_before_destroy = true', 'replace_triggered_by = [terraform_data.network]']),
      ),
      resource('rule', 'triggers_replace = terraform_data.group.id'),
    ]),
  },
  {
    title: 'a deferred read',
    kinds: ['drop-depends-on'],
    traits: {},
    change: change(
      (isAfter) => [
        resource('network', `input = ${isAfter}`),
        block('module "app"', ['source = "./app"', 'depends_on = [terraform_data.network]']),
      ],
      {
        'shared.tfstate': JSON.stringify({ version: 4, outputs: { region: { value: 'north', type: 'string' } } }),
        'app/main.tf': [
          block('data "terraform_remote_state" "shared"', [
            'backend = "local"',
            'config = { path = "shared.tfstate" }',
          ]),
          resource('logs', 'triggers_replace = data.terraform_remote_state.shared.outputs.region\n'),
        ].join('\n\n'),
      },
    ),
  },
];
