/** The scores, as the Markdown tables of `docs/engines.md`. */
import { INPUTS, type Inputs } from './cases';
import { MEASURES, misses, type Check, type Engine } from './check';

const ENGINE_LABELS: Record<Engine, string> = { opentofu: 'OpenTofu', 'pulumi-hcl': 'Pulumi' };

interface Column {
  heading: string;
  checks: Check[];
}

function table(columns: Column[]): string[] {
  const rows = Object.entries(MEASURES).flatMap(([measure, title]) => {
    const cells = columns.map(({ checks }) => checks.filter((check) => check.measure === measure));
    if (cells.every((checks) => checks.length === 0)) return [];
    return [[title, ...cells.map((checks) => `${checks.length - misses(checks).length} of ${checks.length}`)]];
  });
  if (rows.length === 0) return [];
  const headings = ['Measure', ...columns.map(({ heading }) => heading)];
  const [head, ...body] = [headings, ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return [[head, `|${'---|'.repeat(headings.length)}`, ...body].join('\n')];
}

export function scoreTables(checks: Record<Inputs, Check[]>): string[] {
  const columnsOf = (engine?: string, label?: string): Column[] =>
    INPUTS.map((inputs) => ({
      heading: label ? `${label}, ${inputs}` : inputs.replace(/^./, (first) => first.toUpperCase()),
      checks: checks[inputs].filter((check) => check.engine === engine),
    }));
  const byEngine = Object.entries(ENGINE_LABELS).flatMap(([engine, label]) => columnsOf(engine, label));
  const headings = ['SDK, preview and export', 'SDK, plain preview alone'];
  const native = columnsOf('pulumi-native').map((column, place) => ({ ...column, heading: headings[place] ?? '' }));
  return [...table(byEngine), ...table(native), ...table(columnsOf())];
}
