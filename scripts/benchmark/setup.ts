import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { tenfold } from './tenfold';

export interface Setup {
  /** The large recording, then ten times that. */
  plans: { title: string; file: string }[];
  folder: string;
  program: string;
  site: string;
  runs: number;
}

export function setUp(build: string, runs: number): Setup {
  const folder = resolve('.cache/benchmark');
  mkdirSync(folder, { recursive: true });
  const large = gunzipSync(readFileSync('fixtures/aws/large/plan.json.gz')).toString();
  const write = (title: string, name: string, text: string): Setup['plans'][number] => {
    writeFileSync(join(folder, name), text);
    return { title, file: join(folder, name) };
  };
  const plans = [
    write('1,558 resources', 'large.json', large),
    write('15,580 resources', 'tenfold.json', tenfold(large)),
  ];
  return { plans, folder, program: resolve(build, 'cli/planwalk.js'), site: resolve(build, 'site'), runs };
}
