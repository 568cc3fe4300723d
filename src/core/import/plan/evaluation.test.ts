/** The evaluator against OpenTofu's own values, and against its own `plan -replace`. */
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { hclWasm } from '../../../cli/hcl-wasm';
import { planEdits } from '../../analysis/edits/plan-edits';
import { field } from '../../base/json';
import { Assumptions } from '../../engines/assumptions';
import { plainOf } from '../../hcl/plain';
import { Work } from '../../hcl/work';
import type { PlanJson } from '../../input/plan-json';
import { readFiles } from '../../input/read';
import { blockOf, plannedOf } from '../../model/lookup';
import { FIXTURES } from '../../testing/fixtures';
import { Draft } from '../draft';
import { addBlocks } from './blocks';
import { importPlan } from './index';
import { addInstances } from './instances';
import { Tracer } from './trace';

const read = (name: string): Buffer => readFileSync(`${FIXTURES}/local/expressions/${name}`);
const plan = JSON.parse(gunzipSync(read('plan.json.gz')).toString()) as PlanJson;
const files = ['main.tf', 'm/main.tf'].map((name) => ({ name: `x/${name}`, bytes: read(name) }));
const documents = await readFiles(files, { hclWasm });
const sources = documents.find((one) => one.kind === 'sources')?.sources.configuration;
const textOf = (name: string): string | undefined =>
  new RegExp(`"${name}" \\{\\s+input = (.*?)( \\})?\\n`).exec(read('main.tf').toString())?.[1];

test('every value that is worked out is the one that OpenTofu gave', () => {
  const draft = new Draft();
  addInstances(draft, plan);
  addBlocks(draft, { modules: new Map(), providers: new Map() }, sources);
  const { evaluation } = new Tracer(draft, plan, sources);
  const unknown: unknown[] = [];
  const [ours, theirs] = [new Map(), new Map()];
  for (const id of draft.instances.keys()) {
    const text = textOf(draft.blockOf(id).name);
    if (text === undefined) continue;
    const value = field(plainOf(evaluation.argumentsOf(id)!, new Work(1e6)), 'input');
    if (value === undefined) {
      unknown.push(text);
      continue;
    }
    ours.set(text, value);
    theirs.set(text, field(draft.valuesOf(id).after, 'input'));
  }
  expect(ours).toEqual(theirs);
  expect(unknown.sort()).toEqual(['base64encode(join("", [local.b]))', 'regex("(a|b)+", "ab")']);
});

test.each(Object.entries(JSON.parse(read('if-replaced.json').toString()) as Record<string, string[]>))(
  'replacing %s updates what it does on OpenTofu',
  (address, updated) => {
    const { model: given } = importPlan(plan, documents, { terraform_data: { forcesReplacement: [] } });
    const model = planEdits(given, [], [address], new Assumptions({}));
    const ours = [...model.instances.keys()].filter((id) => plannedOf(model, id).action === 'update');
    expect(ours.map((id) => textOf(blockOf(model, id).name)).sort()).toEqual(updated.map(textOf).sort());
  },
);
