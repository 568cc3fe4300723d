import { inflateRawSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from '../model/settings';
import { fingerprintOf } from './fingerprint';
import { readLink, writeLink } from './link';
import { parseLink } from './link-parts';

const modelOf = (...addresses) => ({
  instances: addresses.map((address) => ({ address })),
  planned: new Map(addresses.map((_, id) => [id, { action: 'replace' }])),
});
const MODEL = modelOf('acme_db.payroll', 'module.payroll.acme_db.x');
const STEPS = ['create acme_db.payroll', 'delete acme_db.payroll'];
const NAMES = [...STEPS, 'acme_db.payroll', 'module.payroll', 'acme_db', 'acme', 'same acme_db.payroll'];

const LINKED = {
  settings: {
    ...DEFAULT_SETTINGS,
    engine: 'pulumi-native',
    durations: { [STEPS[0]]: 30 },
    fail: STEPS[1],
    guesses: { 'same acme_db.payroll': false, 'raised by acme_db.payroll': true },
    createFirst: ['acme_db.payroll'],
    unluckyOrder: STEPS,
    edits: [{ kind: 'depends-on', address: 'acme_db.payroll', target: 'module.payroll' }],
    only: 'pulumi',
    playFailures: false,
  },
  view: {
    selection: { kind: 'step', side: 'pulumi', step: STEPS[0], instance: 0 },
    focus: 1,
    filters: { actions: ['replace'], modules: ['module.payroll'], types: ['acme_db'], providers: ['acme'], only: [] },
    unfolded: { '/m1/b2.1': true },
    showUnchanged: true,
    showCriticalPath: false,
    time: 12.5,
  },
};

/** One question is asked only once the other has been answered. */
const namesUnder = ({ guesses }) =>
  'same acme_db.payroll' in guesses ? [...NAMES, 'raised by acme_db.payroll'] : NAMES;

it('restores the view and the settings', () => {
  expect(readLink(MODEL, parseLink(writeLink(MODEL, LINKED)), namesUnder)).toEqual(LINKED);
});

it('tries fixes only until it has the names that an edit brings', () => {
  const move = { kind: 'moved', address: 'acme_db.payroll', target: 'acme_db.payroll["europe"]' };
  const moved = { ...LINKED, settings: { ...LINKED.settings, edits: [move] } };
  function* fixesUnder() {
    yield move;
    expect.unreachable();
  }
  expect(readLink(MODEL, parseLink(writeLink(MODEL, moved)), namesUnder, fixesUnder)).toEqual(moved);
  expect(readLink(MODEL, parseLink(writeLink(MODEL, LINKED)), namesUnder, expect.unreachable)).toEqual(LINKED);
});

it('holds no name from the plan, even once unpacked', () => {
  const view = { ...LINKED.view, unfolded: { 'module.payroll': true }, later: 'payroll' };
  const { payload } = parseLink(writeLink(MODEL, { ...LINKED, view }));
  const json = inflateRawSync(Buffer.from(payload, 'base64url')).toString();
  expect(json).toContain('pulumi-native');
  expect(json).not.toMatch(/payroll|acme/);
});

it('leaves out what the open files do not have', () => {
  const { settings, view } = readLink(MODEL, parseLink(writeLink(MODEL, LINKED)), () => []);
  expect(settings).toEqual({ ...DEFAULT_SETTINGS, engine: 'pulumi-native', only: 'pulumi', playFailures: false });
  expect(view).toMatchObject({ selection: null, time: 12.5 });
});

it('tells a damaged link, another plan and another fragment', () => {
  const link = writeLink(MODEL, LINKED);
  expect(readLink(MODEL, parseLink(link.slice(0, -20)), namesUnder)).toBeNull();
  expect(parseLink(link).fingerprint).toBe(fingerprintOf(MODEL));
  expect(parseLink(link).fingerprint).not.toBe(fingerprintOf(modelOf('acme_db.payroll')));
  expect(parseLink('#top')).toBeNull();
});
