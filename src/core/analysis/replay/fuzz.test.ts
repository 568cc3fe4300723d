import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyze } from '../../describe/analysis';
import { replaySections } from '../../describe/replay/sections';
import { attachRecordings } from '../../import/logs/attach';
import { importLogs } from '../../import/logs/without-plan';
import { InputError } from '../../input/errors';
import { readLog } from '../../input/logs/read-log';
import { DecodedFile } from '../../input/text-file';
import { DEFAULT_SETTINGS } from '../../model/settings';
import { openFixture } from '../../testing/fixtures';

const LOGS = [
  ['aws/instance-ami-same-zone', 'apply.txt'],
  ['aws/failed-apply-name-collision', 'apply.jsonl'],
  ['runs/siblings', 'failed-pulumi-up.jsonl'],
  ['runs/same-value-cbd', 'pulumi-preview.json'],
  ['runs/same-value-cbd', 'pulumi-plan.json'],
];
const ODD_VALUES = [null, -1, 1e300, '', '__proto__', 'urn:pulumi:', 'a.b["', true, [], {}, [null]];
const ODD_LINES = [
  '│ Error: x',
  'Error: y',
  '99:99:99 a.b: Creating...',
  'Apply complete! Resources: ',
  '{"',
  '\u001b[',
];

function withOddField(line, pick) {
  const fields = [...line.matchAll(/"[\w@]+": ?("(?:[^"\\]|\\.)*"|[\w.]+)/g)];
  const field = fields[pick % fields.length];
  if (!field) return ODD_LINES[pick % ODD_LINES.length];
  const end = field.index + field[0].length;
  return line.slice(0, end - field[1].length) + JSON.stringify(ODD_VALUES[pick % ODD_VALUES.length]) + line.slice(end);
}

const EDITS = {
  drop: (lines, at) => lines.toSpliced(at, 1),
  repeat: (lines, at, other) => lines.toSpliced(other % lines.length, 0, lines[at]),
  swap: (lines, at, other) => lines.with(at, lines[other % lines.length]).with(other % lines.length, lines[at]),
  cutEnd: (lines, at, other) => [...lines.slice(0, at), lines[at].slice(0, other)],
  cutStart: (lines, at) => lines.slice(at),
  spoil: (lines, at, other) => lines.with(at, withOddField(lines[at], other)),
};
const edits = fc.array(fc.tuple(fc.constantFrom(...Object.values(EDITS)), fc.nat(9999), fc.nat(9999)), {
  maxLength: 6,
});

function documentOf(lines) {
  try {
    return readLog(new DecodedFile({ name: 'log', bytes: new TextEncoder().encode(lines.join('\n')) }))?.[0];
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** What the page relies on in any run. */
function faultsOf({ steps, duration }) {
  const ids = new Set(steps.map(({ id }) => id));
  return steps.flatMap(({ id, start, end, waits }, index) => {
    const timed = start === null ? end === null : start >= 0 && start <= end && end <= duration;
    const sound =
      timed && Number.isFinite(duration) && waits.every(({ on }) => on < index) && ids.size === steps.length;
    return sound ? [] : id;
  });
}

test.each(LOGS)('a damaged %s/%s is refused, or else replays soundly', async (folder, file) => {
  const { model: plan } = await openFixture(folder, ['plan.json']);
  const original = readFileSync(`fixtures/${folder}/${file}`, 'utf8').split('\n');
  let replayed = 0;
  const property = fc.property(edits, (chosen) => {
    const lines = chosen.reduce(
      (now, [edit, at, other]) => (now.length ? edit(now, at % now.length, other) : now),
      original,
    );
    const document = documentOf(lines);
    if (!document) return;
    for (const model of [attachRecordings(plan, [document]), importLogs([document])]) {
      expect(JSON.parse(JSON.stringify(model.recordings))).toEqual(model.recordings);
      const analysis = analyze(model, DEFAULT_SETTINGS);
      expect(Object.values(analysis.replays).flatMap(({ run }) => faultsOf(run))).toEqual([]);
      const accounts = replaySections(analysis);
      expect(accounts.map(({ summary }) => summary).join()).not.toMatch(/NaN|undefined|Infinity/);
      replayed += accounts.length;
    }
  });
  fc.assert(property, { seed: 7, numRuns: 80 });
  expect(replayed).toBeGreaterThan(20);
});
