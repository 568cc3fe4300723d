/** Stores an export of the present format for the tests. The file of a released format must never be written again. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { encodeSaved } from '../../src/core/saved/encode';
import { FORMAT_VERSION, type SavedWork } from '../../src/core/saved/format';
import { redact } from '../../src/core/saved/redact';
import { DEFAULT_SETTINGS } from '../../src/core/model/settings';
import { openFixture } from '../../src/core/testing/fixtures';

const WORK: SavedWork = {
  settings: { ...DEFAULT_SETTINGS, parallelism: 4 },
  notebook: {
    title: 'The name collision',
    summary: 'The apply stopped halfway.',
    notes: [
      { id: 'first', text: 'The alarm fired here.', moment: { seconds: 2 } },
      {
        id: 'second',
        text: 'Now without the log.',
        settings: { replay: false },
        hcl: 'create_before_destroy = true',
        question: {
          prompt: 'Does it end?',
          choices: ['Yes', 'No'],
          answer: 0,
          explanation: 'Nothing is made to fail.',
        },
      },
    ],
  },
  view: {
    selection: { kind: 'instance', instance: 1 },
    focus: null,
    filters: { actions: ['replace'], modules: [], types: [], providers: [], only: [] },
    unfolded: {},
    showUnchanged: true,
    showCriticalPath: false,
    time: 2,
  },
};

const files = ['plan.json', 'tfplan', 'apply.jsonl', 'pulumi-up.jsonl'];
const investigation = await openFixture('aws/failed-apply-name-collision', files);
const folder = new URL('../../fixtures/saved/', import.meta.url);
mkdirSync(folder, { recursive: true });
// Only the data is kept: the program around it is never read.
writeFileSync(
  new URL(`format-${FORMAT_VERSION}.html`, folder),
  await encodeSaved(await redact(investigation, WORK, { dropValues: false })),
);
