import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DecodedFile } from '../text-file';
import { readLog } from './read-log';

const textOf = (file) => readFileSync(`fixtures/runs/same-value-cbd/${file}`, 'utf8');
const read = (text) => readLog(new DecodedFile({ name: 'log', bytes: new TextEncoder().encode(text) }))?.[0] ?? null;
const SIGNS = { create: '+', delete: '-', update: '~', read: '?' };
const short = ({ operations }) => operations.map(({ op, subject }) => SIGNS[op] + subject.at(-1)).join(' ');
const jsonLines = (events) => events.map((event) => JSON.stringify(event)).join('\n');

describe('apply -json', () => {
  const hook = (second, type, addr, action, more = {}) => ({
    '@module': 'terraform.ui',
    '@timestamp': `2024-01-01T00:00:0${second}.500000+01:00`,
    type,
    hook: { resource: { addr }, action, ...more },
  });
  const summary = (operation) => ({ '@module': 'terraform.ui', type: 'change_summary', changes: { operation } });
  const planning = [hook(0, 'apply_start', 'data.t.d', 'read'), hook(1, 'apply_complete', 'data.t.d', 'read')];

  test('is timed by its stamps, not by its rounded durations', () => {
    const { tool, applies } = read(textOf('apply.jsonl'));
    expect(tool).toBe('OpenTofu');
    expect(short(applies[0])).toBe('-b +a +b -a');
    expect(applies[0].operations[1]).toMatchObject({ start: 0.124, end: 0.246 });
    expect(new Date(applies[0].startedAt).toISOString()).toBe('2026-12-25T12:09:54.734Z');
  });

  test('reads the same inside a CI log with CRLF', () => {
    const wrapped = `Run tofu apply\n${textOf('apply.jsonl')}`.replace(/^/gm, '[12:00:00] ').replaceAll('\n', '\r\n');
    expect(read(wrapped)).toEqual(read(textOf('apply.jsonl')));
  });

  test('begins after the planning phase, which alone is no log', () => {
    expect(read(jsonLines([...planning, summary('plan')]))).toBeNull();
    const [apply] = read(jsonLines([...planning, summary('plan'), hook(2, 'apply_start', 't.a', 'create')])).applies;
    expect([short(apply), apply.status]).toEqual(['+a', 'cut-off']);
  });

  test('ends two overlapping deletes of one address with the one completion', () => {
    const starts = ['x', 'y'].map((id, second) => hook(second, 'apply_start', 't.a', 'delete', { id_value: id }));
    const [apply] = read(jsonLines([...starts, hook(3, 'apply_complete', 't.a', 'delete'), summary('apply')])).applies;
    expect(apply.operations).toMatchObject([
      { oldId: 'x', end: 3 },
      { oldId: 'y', end: 3 },
    ]);
  });
});

describe('Pulumi', () => {
  const preview = textOf('pulumi-preview.json');
  const events = textOf('pulumi-up.jsonl');

  test('an event log keeps its order within one second, and leaves out markers and providers', () => {
    const {
      ups: [up],
      resources,
    } = read(events);
    expect(short(up)).toBe('+a -a');
    expect(up.operations.flatMap(({ start, end }) => [start, end])).toEqual([0, 0.25, 0.5, 0.75]);
    expect(up.kept).toEqual(['urn:pulumi:dev::demo::lab:index/thing:Thing::b']);
    expect(resources).toHaveLength(2);
  });

  test('up --json holds a preview and then the run', () => {
    const log = read(`${preview}\n${events}`);
    expect([short(log.preview), short(log.ups[0])]).toEqual(['+a -b +b -a', '+a -a']);
  });

  test('a streamed preview is told from the run after it', () => {
    const streamed = events.replaceAll('"resourcePreEvent":{', '"resourcePreEvent":{"planning":true,');
    expect(read(streamed).ups).toEqual([]);
    expect(read(streamed + events).ups).toEqual(read(events).ups);
  });

  test('a preview without its replacement steps gives the same order', () => {
    const full = JSON.parse(preview);
    const plain = { ...full, steps: full.steps.filter(({ op }) => !op.includes('-')) };
    expect(short(read(JSON.stringify(plain)).preview)).toBe('+a -b +b -a');
  });

  test('a saved plan gives each resource its own order, and the edges', () => {
    const { preview: saved, resources } = read(textOf('pulumi-plan.json'));
    expect([saved.source, short(saved)]).toEqual(['saved plan', '+a -a -b +b']);
    expect(resources[1].dependencies).toEqual([resources[0].urn]);
  });

  test('an error that the bridge reports twice is kept once', () => {
    const [up] = read(readFileSync('fixtures/aws/failed-apply-name-collision/pulumi-up.jsonl', 'utf8')).ups;
    expect(up.status).toBe('failed');
    expect(up.errors).toEqual([
      { subject: expect.stringMatching(/::proxy$/), text: expect.stringMatching(/^creating Sec/) },
    ]);
  });
});

test.each(['', 'hello', '{"steps": [1]}', '{"@module": "x"}'])('%j is no log', (text) => {
  expect(read(text)).toBeNull();
});
