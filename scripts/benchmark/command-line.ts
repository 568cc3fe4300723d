/** Times `planwalk analyze` as a whole process, in turn with a process that only reads and parses the same file. */
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, ratio, type Figure } from './figures';
import { planOfShape, SHAPES } from './shapes';
import type { Setup } from './setup';

interface Cost {
  milliseconds: number;
  megabytes: number;
}

const READ_AND_PARSE = "JSON.parse(require('fs').readFileSync(process.argv[1], 'utf8'))";
/** This is refused once the model is built, so no engine runs and no report is written. */
const STOP_AT_MODEL = '--replace=no_such.resource';
const REPORT_PEAK = "process.on('exit', () => require('fs').writeSync(3, String(process.resourceUsage().maxRSS)))";

export function measureCommandLine({ plans, folder, program, runs }: Setup): Figure[] {
  const probe = join(folder, 'report-peak.cjs');
  writeFileSync(probe, REPORT_PEAK);
  const costOf = (words: string[]): Cost => {
    const started = performance.now();
    const { status, output } = spawnSync(process.execPath, ['--require', probe, ...words], {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    });
    const isAsMeant = words.includes(STOP_AT_MODEL) ? String(output[2]).includes('no_such.resource') : status === 0;
    if (!isAsMeant) throw new Error(`node ${words.join(' ')} exited with ${status}: ${String(output[2])}`);
    return { milliseconds: performance.now() - started, megabytes: Number(output[3]) / 1024 };
  };
  const analysis = (file: string): string[] => [program, 'analyze', file, '--format', 'json'];
  const inTurn = (one: string[], other: string[]): [Cost, Cost] => {
    const pairs = Array.from({ length: runs }, () => [costOf(one), costOf(other)] as const);
    return [typical(pairs.map(([cost]) => cost)), typical(pairs.map(([, cost]) => cost))];
  };

  const costs = plans.map(({ file }) => inTurn(analysis(file), ['-e', READ_AND_PARSE, file]));
  const figures = costs.flatMap(([ours, peer], size) =>
    compared(`Command line against JSON.parse, ${plans[size]?.title}`, ours, peer, 4, 2.5),
  );
  for (const { title, file } of plans) {
    const [ours, peer] = inTurn([...analysis(file), STOP_AT_MODEL], ['-e', READ_AND_PARSE, file]);
    figures.push(ratio(`Reading and the model alone, ${title}`, ours.milliseconds, peer.milliseconds, 'ms', 4));
  }
  const [[base] = [], [large] = []] = costs;
  if (base && large) figures.push(...compared('Growth to the tenfold plan', large, base, 12, 12));

  const auditing = (file: string): string[] => [program, 'audit', file, '--format', 'json'];
  const [[audited, analysed] = [], [tenfold] = []] = plans.map(({ file }) => inTurn(auditing(file), analysis(file)));
  if (audited && analysed && tenfold)
    figures.push(
      ratio('Audit against analysis', audited.milliseconds, analysed.milliseconds, 'ms', 3),
      ratio('Growth of the audit to the tenfold plan', tenfold.milliseconds, audited.milliseconds, 'ms', 12),
    );

  for (const { title, size, blocks } of SHAPES) {
    const fileOf = (count: number): string => {
      const file = join(folder, `shape-${count}.json`);
      writeFileSync(file, JSON.stringify(planOfShape(blocks(count))));
      return file;
    };
    figures.push(
      ...compared(`Growth to ${title}`, ...inTurn(analysis(fileOf(size)), analysis(fileOf(size / 10))), 12, 12),
    );
  }
  return figures;
}

function typical(costs: Cost[]): Cost {
  return {
    milliseconds: median(costs.map((cost) => cost.milliseconds)),
    megabytes: median(costs.map((cost) => cost.megabytes)),
  };
}

function compared(measure: string, ours: Cost, theirs: Cost, time: number, memory: number): Figure[] {
  return [
    ratio(`${measure}: time`, ours.milliseconds, theirs.milliseconds, 'ms', time),
    ratio(`${measure}: peak memory`, ours.megabytes, theirs.megabytes, 'MB', memory),
  ];
}
