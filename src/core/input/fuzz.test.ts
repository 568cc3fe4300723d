/** Any input gives a result or an `InputError`, never another exception. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { hclWasm } from '../../cli/hcl-wasm';
import { parseAddress, withoutKeys } from '../base/address';
import { analyze } from '../describe/analysis';
import { jsonReport } from '../describe/reports/json';
import { renderMarkdown } from '../describe/reports/markdown';
import { summaryOutline } from '../describe/reports/sections/summary';
import { whyOutlines } from '../describe/reports/sections/why';
import { openInvestigation } from '../investigation';
import { DEFAULT_SETTINGS } from '../model/settings';
import { chooseDocuments } from './choose';
import { InputError } from './errors';
import { readFiles } from './read';

const SCALE = Number(process.env.PLANWALK_FUZZ ?? 1);
const check = (property, runs) => fc.assert(property, { seed: SCALE, numRuns: runs * SCALE });
vi.setConfig({ testTimeout: 60_000 * SCALE });
const fixture = (path) => readFileSync(`fixtures/${path}`);
const read = (files) =>
  readFiles(
    Object.entries(files).map(([name, content]) => ({ name, bytes: Buffer.from(content) })),
    { hclWasm },
  );

/** Whether the files were accepted. */
async function survives(files) {
  let investigation;
  try {
    investigation = await openInvestigation(chooseDocuments(await read(files)));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
  const { model, details } = investigation;
  const analysis = analyze(model, DEFAULT_SETTINGS);
  JSON.stringify(jsonReport(analysis));
  renderMarkdown(summaryOutline(analysis, details, { length: 'comment' }));
  whyOutlines(analysis, details, [...model.instances.keys()]);
  for (const id of model.instances.keys()) details.valuesOf(id, false);
  return true;
}

/** Most inputs must get past the reader, or the later stages go untested. */
async function checkSurvival(inputs, runs, leastAccepted) {
  let accepted = 0;
  await check(
    fc.asyncProperty(inputs, async (files) => {
      if (await survives(files)) accepted++;
    }),
    runs,
  );
  return accepted / (runs * SCALE) >= leastAccepted;
}

const soup = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((some) => some.join(''));
const NAMES = [
  'module.',
  'data.',
  'var.',
  'local.',
  'each.value',
  'count.index',
  'lab_thing.',
  'a',
  'b',
  'id',
  '__proto__',
  'constructor',
];
const addressLike = soup(...NAMES, '.', '[', ']', '[0]', '["k"]', '[*]', '"', '\\', ' ', '\n', 'é');
const urnLike = soup(
  'urn:pulumi:',
  'dev',
  '::',
  ':',
  '$',
  'lab:index/thing:Thing',
  'pulumi:pulumi:Stack',
  'a',
  'b',
  '[0]',
  '["',
  '-',
  '.',
  '__proto__',
);
const ACTIONS = ['create', 'delete', 'update', 'no-op', 'read', 'forget', 'open'];

function placesIn(value, places = []) {
  if (typeof value !== 'object' || value === null) return places;
  for (const key of Object.keys(value)) {
    places.push([value, key]);
    placesIn(value[key], places);
  }
  return places;
}

/** The JSON with a few places removed, replaced, renamed, repeated, or given another place's value. */
function mutated(path, strings) {
  const value = fc.oneof(
    strings,
    fc.jsonValue({ maxDepth: 2 }),
    fc.array(fc.constantFrom(...ACTIONS), { maxLength: 3 }),
  );
  const edit = fc.tuple(
    fc.constantFrom('remove', 'set', 'text', 'rename', 'repeat', 'borrow'),
    fc.nat(),
    fc.nat(),
    value,
    strings,
  );
  return fc.array(fc.noBias(edit), { minLength: 1, maxLength: 4 }).map((edits) => {
    const json = JSON.parse(fixture(path));
    for (const [kind, first, second, replacement, text] of edits) {
      const places = placesIn(json).filter(([owner, key]) => kind !== 'text' || typeof owner[key] === 'string');
      if (places.length === 0) break;
      const [owner, key] = places[first % places.length];
      const namesakes = places.filter(([, other]) => other === key);
      const [lender] = namesakes[second % namesakes.length];
      if (kind === 'set') owner[key] = structuredClone(replacement);
      else if (kind === 'text') owner[key] = text;
      else if (kind === 'borrow') owner[key] = structuredClone(lender[key]);
      else if (Array.isArray(owner)) owner.splice(key, 1, ...(kind === 'repeat' ? [owner[key], owner[key]] : []));
      else if (kind === 'remove') delete owner[key];
      else
        Object.defineProperty(owner, NAMES[second % NAMES.length], {
          value: owner[key],
          enumerable: true,
          configurable: true,
          writable: true,
        });
    }
    return JSON.stringify(json);
  });
}

/** The bytes with a few stretches cut out or overwritten. */
function spliced(bytes, insertions) {
  return fc
    .array(fc.noBias(fc.tuple(fc.nat(bytes.length), fc.nat(12), insertions)), { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (now, [at, length, text]) => Buffer.concat([now.subarray(0, at), Buffer.from(text), now.subarray(at + length)]),
        bytes,
      ),
    );
}

const FOUNDING = 'runs/same-value-cbd';
const plan = fc.constant(fixture(`${FOUNDING}/plan.json`));

describe('addresses', () => {
  it('parse into their parts, or not at all', () => {
    check(
      fc.property(addressLike, (text) => {
        expect([undefined, withoutKeys(text)]).toContain(parseAddress(text)?.blockAddress);
      }),
      2000,
    );
  });

  it("keep any key on its way from a raw state's index to an address and back", async () => {
    await check(
      fc.asyncProperty(
        fc.oneof(fc.string({ unit: 'binary' }), soup('$', '%', '{', '\\', '"', 'u0041', ']', '\n')),
        async (key) => {
          const resources = [{ type: 't', name: 'n', instances: [{ index_key: key }] }];
          const [{ objects }] = await read({ state: JSON.stringify({ version: 4, serial: 1, resources }) });
          expect(parseAddress(objects[0].address).key).toBe(key);
        },
      ),
      300,
    );
  });
});

describe('mutated files', () => {
  it.each([`${FOUNDING}/plan.json`, 'local/odd-keys/plan.json', 'local/modules/plan.json'])('%s', async (path) => {
    expect(await checkSurvival(fc.record({ plan: mutated(path, addressLike) }), 60, 0.3)).toBe(true);
  });

  it.each([
    [`${FOUNDING}/after-state.json`, addressLike],
    [`${FOUNDING}/pulumi-state.json`, urnLike],
    ['runs/catalog.json', addressLike],
  ])('%s', async (path, strings) => {
    expect(await checkSurvival(fc.record({ plan, other: mutated(path, strings) }), 40, 0.1)).toBe(true);
  });

  it('a raw state', async () => {
    const files = {
      plan: fc.constant(fixture('local/odd-keys/plan.json')),
      state: mutated('local/odd-keys/raw-state.json', addressLike),
    };
    expect(await checkSurvival(fc.record(files), 40, 0.3)).toBe(true);
  });

  it('a stack export alone, beside a preview', async () => {
    const files = {
      stack: mutated(`${FOUNDING}/pulumi-state.json`, urnLike),
      preview: mutated(`${FOUNDING}/pulumi-preview.json`, urnLike),
    };
    expect(await checkSurvival(fc.record(files), 40, 0.3)).toBe(true);
  });

  it('a graph', async () => {
    const graph = spliced(
      fixture(`${FOUNDING}/graph.dot`),
      soup('"', '\\', ' -> ', '[root] ', '\n', '{', '}', 'lab_thing.a', ' (destroy)'),
    );
    expect(await checkSurvival(fc.record({ plan, graph }), 60, 0.3)).toBe(true);
  });

  it('sources', async () => {
    const files = {
      plan: fc.constant(fixture('local/modules/plan.json')),
      'x/cell/main.tf': fc.constant(fixture('local/modules/cell/main.tf')),
      'x/main.tf': spliced(
        fixture('local/modules/main.tf'),
        soup(...NAMES, '"', '${', '%{', '}', '{', '[', ']', '<<E\n', '\n', '=', 'for '),
      ),
    };
    expect(await checkSurvival(fc.record(files), 60, 1)).toBe(true);
  });

  it('archives and plain bytes', async () => {
    const noise = fc.uint8Array({ maxLength: 12 });
    const json = fixture(`${FOUNDING}/plan.json`);
    const other = fc.oneof(
      fc.uint8Array(),
      ...[fixture(`${FOUNDING}/tfplan`), gzipSync(json), json].map((bytes) => spliced(bytes, noise)),
    );
    expect(await checkSurvival(fc.record({ plan, other }), 200, 0)).toBe(true);
  });
});
