import { expect, test } from 'vitest';
import { hclWasm } from './embedded-wasm';
import { loadHclParser } from './parser';
import { withFix } from './patch';

const block = (...lines: string[]): string =>
  ['resource "a_b" "c" {', ...lines.map((line) => `  ${line}`), '}', ''].join('\n');
const lifecycle = (...lines: string[]): string[] => ['lifecycle {', ...lines.map((line) => `  ${line}`), '}'];
const MOVED = 'moved {\n  from = a_b.c[0]\n  to   = a_b.c["x"]\n}\n';

test.each([
  [
    'adds a block',
    block('x = 1 # kept'),
    block(...lifecycle('y = true')),
    block('x = 1 # kept', '', ...lifecycle('y = true')).replace('  \n', '\n'),
  ],
  [
    'opens a block on one line',
    block('lifecycle { x = true }'),
    block(...lifecycle('y = true')),
    block(...lifecycle('x = true', 'y = true')),
  ],
  [
    'adds to a list',
    block(...lifecycle('ignore_changes = [x]')),
    block(...lifecycle('ignore_changes = [y]')),
    block(...lifecycle('ignore_changes = [y, x]')),
  ],
  ['drops depends_on', block('x = 1', 'depends_on = [d.e]'), block('depends_on = []'), block('x = 1')],
  [
    'swaps a name for a prefix',
    block('name = "n"', 'x = 1'),
    block('name_prefix = "n-" # in place of name'),
    block('name_prefix = "n-"', 'x = 1'),
  ],
  [
    'turns count into for_each, with the list’s items as keys',
    block('count = length(var.l)', 'x = var.l[count.index]'),
    MOVED,
    `${block('for_each = toset(var.l)', 'x = each.key')}\n${MOVED.replace('"x"', '"team-x"')}`,
  ],
  [
    'leaves a count alone that is read by index',
    `${block('count = length(var.l)')}output "o" { value = a_b.c[*].id }`,
    MOVED,
    null,
  ],
  ['leaves another count alone', block('count = 2'), MOVED, null],
  ['needs the block', '', block('x = 1'), null],
])('a fix %s', async (_, text, hcl, patched) => {
  expect(withFix(text, hcl, await loadHclParser(hclWasm), () => ['team-x'])).toBe(patched);
});
