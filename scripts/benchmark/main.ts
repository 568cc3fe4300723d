/** Measures the build against its targets, each as a ratio to a peer in the same run, and prints a table. */
import { Command, Option } from 'commander';
import { cpus } from 'node:os';
import { measureCommandLine } from './command-line';
import { tableOf } from './figures';
import { measurePage } from './page';
import { setUp } from './setup';

const options = new Command('benchmark')
  .option('--runs <n>', 'runs of each measure; the median counts', Number, 5)
  .option('--build <folder>', 'the build to measure', 'dist')
  .addOption(new Option('--only <part>', 'measure one part').choices(['command-line', 'page']))
  .parse()
  .opts<{ runs: number; build: string; only?: string }>();

const setup = setUp(options.build, options.runs);
const figures = [
  ...(options.only === 'page' ? [] : measureCommandLine(setup)),
  ...(options.only === 'command-line' ? [] : await measurePage(setup)),
];
console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, medians of ${options.runs}\n\n${tableOf(figures)}`,
);
