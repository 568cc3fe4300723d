import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { equal } from '../base/json';
import { parseExactly } from '../base/long-numbers';
import { createMasker } from '../privacy/masker';
import { diffLines, lineText } from './lines';
import { valueRows } from './rows';

const hiding = (...secrets) =>
  createMasker(
    [
      {
        kind: 'plan',
        plan: {
          variables: { secrets: { value: secrets } },
          configuration: { root_module: { variables: { secrets: { sensitive: true } } } },
        },
      },
    ],
    null,
  );
const unmasked = hiding();
const PLAIN = { unknown: false, sensitive: false, changed: false, forces: false };

const diff = (before, after, rest = {}, secrets = unmasked) =>
  diffLines(valueRows({ before, after, ...rest }, secrets, false), { action: 'update', ...rest }).map(
    (line) => `${line.sign} ${lineText(line)}`,
  );

describe('rows', () => {
  test('flatten values, and mark what changes, forces and is unknown', () => {
    const values = {
      before: { id: 'i-1', unset: null, disk: [{ size: 8, type: 'gp3' }], tags: { 'a.b': 'x' } },
      after: { unset: null, disk: [{ size: 16, type: 'gp3' }], tags: {} },
      unknown: { id: true, disk: [{}] },
      replacePaths: ['disk'],
      applied: { id: 'i-2', extra: 'not planned' },
    };
    expect(valueRows(values, unmasked, false)).toEqual([
      { ...PLAIN, path: 'disk[0].size', before: '8', after: '16', changed: true, forces: true },
      { ...PLAIN, path: 'disk[0].type', before: '"gp3"', after: '"gp3"' },
      { ...PLAIN, path: 'id', before: '"i-1"', after: null, unknown: true, changed: true, applied: '"i-2"' },
      { ...PLAIN, path: 'tags["a.b"]', before: '"x"', after: null, changed: true },
    ]);
  });

  test('treat __proto__ as any other key, in a document too', () => {
    expect(diff({ tags: {} }, JSON.parse('{"tags":{"__proto__":"x"}}'))).toEqual(['+ tags.__proto__ = "x"']);
    expect(diff({ a: '{"__proto__":1}' }, { a: '{"__proto__":2}' }).join()).toMatch(/__proto__":1.*__proto__":2/);
  });

  test('mark only the member that replace_paths names', () => {
    const list = (...ids) => ({ list: ids.map((id, index) => ({ name: `n${index}`, id })) });
    const versions = { before: list('a', 'b', 'c'), after: list('a', 'x', 'y'), replaceSteps: [['list', 1, 'id']] };
    const forcing = valueRows({ ...versions, replacePaths: ['list.id'] }, unmasked, false).filter((row) => row.forces);
    expect(forcing.map(({ path }) => path)).toEqual(['list[1].id']);
  });

  test('keep the digits of a long integer', () => {
    const [before, after] = ['2', '3'].map((last) =>
      parseExactly(`{"max":900719925474099${last},"text":"{\\"n\\":1234567890123456789${last}}"}`),
    );
    expect(diff(before, after)).toEqual([
      '~ max = 9007199254740992 → 9007199254740993',
      '~ text.n = 12345678901234567892 → 12345678901234567893',
    ]);
  });
});

describe('no change is lost', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', 'b', 1, 0, true, false, '', null),
      fc.array(tie('value'), { maxLength: 4 }),
      fc.dictionary(fc.constantFrom('name', 'x', 'y'), tie('value')),
    ),
  }));
  const nudged = (item, [choice = 0, ...rest], leaf) => {
    const keys = typeof item === 'object' && item ? Object.keys(item) : [];
    const key = keys[choice % keys.length];
    if (key === undefined || rest.length === 0) return Array.isArray(item) && choice % 2 ? item.toReversed() : leaf;
    return Object.assign(structuredClone(item), { [key]: nudged(item[key], rest, leaf) });
  };

  test.each([
    ['values', (item) => item],
    ['documents', (item) => JSON.stringify([item])],
  ])('two %s have a line that is signed, if and only if they differ', (_, wrap) => {
    const property = fc.property(value, fc.array(fc.nat(9), { maxLength: 4 }), value, (before, path, leaf) => {
      const [old, planned] = [before, nudged(before, path, leaf)].map((item) => ({ v: wrap(item) }));
      const isSigned = diff(old, planned).some((line) => !line.startsWith(' '));
      // A key that is null and one that is absent are the same to the engines, and may show either way.
      return equal(old, planned) ? !isSigned || JSON.stringify(old) !== JSON.stringify(planned) : isSigned;
    });
    expect(fc.check(property, { numRuns: 3_000, seed: 1 }).counterexample).toBeNull();
  });
});

describe('lists and sets', () => {
  const rule = (name, port, sources = ['10.0.0.0/8']) => ({ name, port, sources });

  test('one rule that goes shifts no other', () => {
    const before = [rule('http', 80), rule('https', 443), rule('dns', 53)];
    const after = [rule('https', 443), rule('dns', 53, ['10.0.0.0/8', '10.9.0.0/16'])];
    expect(diff({ rule: before }, { rule: after })).toEqual([
      '- rule[0]',
      '-   name = "http"',
      '-   port = 80',
      '-   sources = ["10.0.0.0/8"]',
      '  rule[1]',
      '    name = "dns"',
      '+   sources[1] = "10.9.0.0/16"',
    ]);
  });

  test('a member without a name is matched by what it shares', () => {
    const open = (port, cidr) => ({ cidr, from: port, to: port, protocol: 'tcp' });
    expect(diff({ in: [open(443, 'a')] }, { in: [open(22, 'b'), open(443, 'b')] }).slice(5)).toEqual([
      '  in[1]',
      '~   cidr = "a" → "b"',
      '    from = 443',
      '    protocol = "tcp"',
      '    to = 443',
    ]);
  });

  test('a member with one field is known by its place', () => {
    const list = (...ids) => ({ list: ids.map((id) => ({ id })) });
    expect(diff(list('a', 'b', 'c'), list('a', 'x', 'c'))).toEqual(['~ list[1].id = "b" → "x"']);
  });

  test('a new order is a change', () => {
    expect(diff({ args: ['a', 'b', 'c'] }, { args: ['c', 'a', 'b'] })).toEqual(['- args[2] = "c"', '+ args[0] = "c"']);
    const [a, b, c] = [rule('a', 1), rule('b', 2), rule('c', 3)];
    expect(diff({ rule: [a, b, c] }, { rule: [c, a, b] })).toEqual(['~ rule[0] # moved from [2]', '    name = "c"']);
  });

  test('an unknown member stands for the one that is left', () => {
    expect(diff({ ids: ['a', 'b'] }, { ids: ['b', null] }, { unknown: { ids: [false, true] } })).toEqual([
      '~ ids[1] = "a" → (known after apply)',
    ]);
  });

  test('twenty thousand members that all change are still matched', () => {
    const rules = (action) => Array.from({ length: 20_000 }, (_, port) => ({ port, protocol: 'tcp', action }));
    const rows = valueRows({ before: { r: rules('allow') }, after: { r: rules('deny') } }, unmasked, false);
    expect(rows.filter(({ changed }) => changed)).toHaveLength(20_000);
  });
});

describe('strings', () => {
  test('JSON is compared as a document', () => {
    const policy = (...Action) => JSON.stringify({ Statement: [{ Effect: 'Allow', Action }], Version: '1' });
    expect(diff({ policy: policy('s3:Get', 's3:Put') }, { policy: policy('s3:*') })).toEqual([
      '  policy.Statement[0]',
      '-   Action[0] = "s3:Get"',
      '-   Action[1] = "s3:Put"',
      '+   Action[0] = "s3:*"',
      '    Effect = "Allow"',
    ]);
    expect(diff({ a: '{"x":1,"y":2}' }, { a: '{ "y": 2, "x": 1 }' })).toEqual([
      '~ a # the same document, written differently',
    ]);
  });

  test.each([
    ['a value', 'a:\n  b: 1\nc: x\n', 'c: x\na:\n  b: 2\n', ['~ v.a.b = 1 → 2']],
    ['a null, which unsets a default', 'a: 1\nb: 2\n', 'a: 1\nb: 2\nc: null\n', ['+ v.c = null']],
    [
      'a spelling that readers disagree on',
      'a: 0755\nb: yes\n',
      'a: 755\nb: "yes"\n',
      ['~ v.a = 0755 → 755', '~ v.b = yes → "yes"'],
    ],
    [
      'a comment',
      '#cloud-config\na: 1\n',
      '# cloud-config\na: 1\n',
      ['~ v =', '-   #cloud-config', '+   # cloud-config', '    a: 1'],
    ],
    ['a tag', 'a: !Ref x\nb: 1\n', 'a: !Sub x\nb: 1\n', ['~ v =', '-   a: !Ref x', '+   a: !Sub x', '    b: 1']],
  ])('YAML shows the change of %s', (_, before, after, lines) => {
    expect(diff({ v: before }, { v: after })).toEqual(lines);
  });

  test('text is compared by line', () => {
    const script = (last) => `${['1', '2', '3', '4', '5', last].join('\n')}\n`;
    expect(diff({ s: script('old') }, { s: script('new') })).toEqual([
      '~ s =',
      '    # 3 unchanged lines',
      '    4',
      '    5',
      '-   old',
      '+   new',
    ]);
  });

  test('a long value shows its changed part', () => {
    const long = (middle) => `${'lead/'.repeat(200)}${middle}${'/tail'.repeat(200)}`;
    expect(diff({ s: long('old') }, { s: long('new') })).toEqual([
      expect.stringMatching(/^- s = ….{20,30}old.{20,30}…$/),
      expect.stringMatching(/^\+ s = ….{20,30}new.{20,30}…$/),
    ]);
  });
});

describe('a replacement', () => {
  test('folds what is unknown only because the object is new', () => {
    const rest = {
      action: 'replace',
      written: ['ami', 'policy'],
      unknown: { id: true, policy: true },
      replaceSteps: [['ami']],
    };
    expect(diff({ ami: 'a', id: 'i', policy: 'p', idle: false }, { ami: 'b' }, rest)).toEqual([
      '~ ami = "a" → "b" # forces replacement',
      '~ policy = "p" → (known after apply)',
      '  # known after apply: id',
    ]);
  });
});

describe('secrets', () => {
  test('a marked collection is hidden whole and on both sides, and still changes', () => {
    const values = { before: { data: { a: 1 } }, after: { data: { b: 1 } }, afterSensitive: { data: true } };
    const row = { ...PLAIN, path: 'data', sensitive: true, changed: true };
    expect(valueRows(values, unmasked, false)).toEqual([{ ...row, before: '(sensitive)', after: '(sensitive)' }]);
    expect(valueRows(values, unmasked, true)).toEqual([{ ...row, before: '{ a = 1 }', after: '{ b = 1 }' }]);
  });

  test('a mark holds inside a collection that was unknown as a whole', () => {
    const values = {
      before: null,
      after: {},
      unknown: { keys: true },
      afterSensitive: { keys: [{ pin: true }] },
      applied: { keys: [{ pin: 7, name: 'n' }] },
    };
    expect(valueRows(values, unmasked, false).map(({ path, applied }) => [path, applied])).toEqual([
      ['keys[0].name', '"n"'],
      ['keys[0].pin', '(sensitive)'],
    ]);
  });

  test('a mark follows its member to a new index', () => {
    const marks = { beforeSensitive: { env: [{}, { value: true }] }, afterSensitive: { env: [{ value: true }] } };
    const before = {
      env: [
        { name: 'a', value: 'x' },
        { name: 'pin', value: '12' },
      ],
    };
    expect(diff(before, { env: [{ name: 'pin', value: '34' }] }, marks).join()).not.toMatch(/12|34/);
  });

  test.each([
    ['a value whose type changes', 'plain', { key: 'hunter2' }],
    ['JSON, escaped', '{"a":1}', '{"a":"\\u0068unter2"}'],
    ['a JSON key', '{"a":1}', '{"hunter2":1}'],
    ['JSON inside JSON', '{"a":"{}"}', JSON.stringify({ a: '{"b":"hunter2"}' })],
    ['YAML, escaped', 'a: 1\nb: 2\n', 'a: 1\nb: "\\x68unter2"\n'],
    ['a line of text', 'a\nb\n', 'a\nhunter2\n'],
  ])('one is hidden in %s', (_, before, after) => {
    const text = diff({ v: before }, { v: after }, {}, hiding('hunter2')).join('\n');
    expect(text).toContain('(sensitive)');
    expect(text).not.toContain('unter2');
  });

  test('one that spans the fields of a document stays hidden', () => {
    const secret = '{"user":"bob","pin":"12"}';
    expect(diff({ v: '{"a":1}' }, { v: `{"a":${secret}}` }, {}, hiding(secret)).join()).not.toMatch(/bob|12/);
  });

  test('one that changes beside a plain value is seen to change', () => {
    const [before, after] = ['{"key":"hunter2","n":1}', '{"key":"hunter3","n":2}'];
    expect(diff({ v: before }, { v: after }, {}, hiding('hunter2', 'hunter3'))).toEqual([
      '~ v.key = "(sensitive 1)" → "(sensitive 2)"',
      '~ v.n = 1 → 2',
    ]);
  });
});
