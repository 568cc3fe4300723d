/** `graph -plan` writes one node or edge per line, so this reads that dialect and not all of DOT. */
import type { GraphDocument } from '../documents';
import { InputError } from '../errors';
import type { TextFile } from '../reader';

const REMEDY = 'Make the graph of the apply with `tofu graph -plan=tfplan > graph.dot`, or leave it out.';
const ROOT = '[root] ';
/** A line longer than this holds no address, and could overflow the regular expression's stack. */
const LONGEST_LINE = 20_000;
const STATEMENT = /^"((?:[^"\\]|\\.)*)"(?:\s*->\s*"((?:[^"\\]|\\.)*)")?/s;

export function readGraph(file: TextFile): GraphDocument | null {
  const start = file.text.search(/^[ \t]*digraph\b/m);
  if (start === -1) return null;
  const edges: [string, string][] = [];
  const resources: string[] = [];
  let depth = 0;
  let closed = false;
  for (const untrimmed of file.text.slice(start).split(/\r\n?|\n/)) {
    const line = untrimmed.trim();
    const [, from, to] = (line.length <= LONGEST_LINE && STATEMENT.exec(line)) || [];
    if (from?.startsWith(ROOT) && to?.startsWith(ROOT)) edges.push([nodeName(from), nodeName(to)]);
    else if (from !== undefined && line.includes('shape = "box"')) resources.push(from);
    else if (line.endsWith('{')) depth++;
    else if (line.endsWith('}')) closed ||= --depth <= 0;
  }
  if (!closed) throw new InputError(file.name, 'is a graph that is cut short', REMEDY);
  if (!file.text.includes('subgraph "root"') || hasOnlyBlocks(resources)) {
    throw new InputError(
      file.name,
      'is a graph of the configuration, made without `-plan`, so it has no order of steps',
      REMEDY,
    );
  }
  return { kind: 'graph', name: file.name, edges };
}

/** Only the graph of an apply has nodes for instances beside the `(expand)` nodes of their blocks. */
function hasOnlyBlocks(resources: string[]): boolean {
  return resources.length > 0 && resources.every((name) => name.endsWith(' (expand)'));
}

function nodeName(quoted: string): string {
  return quoted.slice(ROOT.length).replace(/\\(["\\])/g, '$1');
}
