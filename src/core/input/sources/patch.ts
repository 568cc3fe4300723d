/** Writes the HCL of a fix into a file, as its reader would, and leaves the rest of the text as it is. */
import { unique } from '../../base/collections';
import type { ParseHcl } from './parser';
import { child, children, type SyntaxNode } from './syntax-node';

/** A fix shows only the entries to add to these. */
const LISTS = new Set(['depends_on', 'ignore_changes', 'replace_triggered_by', 'replace_on_changes']);

type Path = string[];

function headerOf(block: SyntaxNode): string {
  const words = block.children.filter(({ type }) => type === 'identifier' || type === 'string_lit');
  return words.map(({ text }) => text.trim().replaceAll('"', '')).join(' ');
}

const nameOf = (attribute: SyntaxNode): string => child(attribute, 'identifier')?.text ?? '';
const valueOf = (attribute: SyntaxNode): SyntaxNode => child(attribute, 'expression') ?? attribute;
const partsOf = (node: SyntaxNode | undefined, type: string): SyntaxNode[] => children(child(node, 'body'), type);
const endOf = ({ offset, text }: SyntaxNode): number => offset + text.length;

class Patch {
  constructor(
    public text: string,
    private readonly parse: ParseHcl,
  ) {}

  /** The text is parsed anew for each edit, since the last has moved all that follows it. */
  blockAt(path: Path): SyntaxNode | undefined {
    let node: SyntaxNode | undefined = this.parse(this.text);
    for (const header of path) node = partsOf(node, 'block').find((block) => headerOf(block) === header);
    return node;
  }

  attributeAt(path: Path, name: string): SyntaxNode | undefined {
    return partsOf(this.blockAt(path), 'attribute').find((attribute) => nameOf(attribute) === name);
  }

  splice(start: number, end: number, text: string): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
  }

  /** `snippet` is the text that `added` was parsed from. */
  merge(path: Path, added: SyntaxNode, snippet: string): void {
    for (const attribute of partsOf(added, 'attribute')) {
      const [, replaced] = /^ # in place of (\S+)/.exec(snippet.slice(endOf(attribute))) ?? [];
      this.set(path, attribute, replaced);
    }
    for (const block of partsOf(added, 'block')) {
      const inner = [...path, headerOf(block)];
      if (!this.blockAt(inner)) this.append(path, `${headerOf(block)} {}`);
      this.merge(inner, block, snippet);
    }
  }

  private set(path: Path, attribute: SyntaxNode, replaced: string | undefined): void {
    const [name, value] = [nameOf(attribute), valueOf(attribute).text];
    const present = this.attributeAt(path, replaced ?? name);
    const isEmptied = LISTS.has(name) && value === '[]';
    if (!present) return isEmptied ? undefined : this.append(path, attribute.text);
    const old = valueOf(present);
    if (replaced) return this.splice(present.offset, endOf(present), attribute.text);
    if (isEmptied) {
      const before = /\s*$/.exec(this.text.slice(0, present.offset))?.[0] ?? '';
      return this.splice(present.offset - before.length, endOf(present), '');
    }
    const [, entries] = (LISTS.has(name) && /^\[\s*(\S.*)\]$/s.exec(old.text)) || [];
    this.splice(old.offset, endOf(old), entries ? `${value.slice(0, -1)}, ${entries}]` : value);
  }

  /** A block on one line holds one argument at most, so it is opened up. */
  private append(path: Path, line: string): void {
    const block = this.blockAt(path);
    const [open, close] = [child(block, 'block_start'), child(block, 'block_end')];
    if (!open || !close) return;
    const indent = '  '.repeat(path.length - 1);
    const inside = this.text.slice(endOf(open), close.offset).trimEnd();
    const kept = inside === '' || inside.includes('\n') ? inside : `\n${indent}  ${inside.trim()}`;
    const gap = kept && line.endsWith('{}') ? '\n' : '';
    this.splice(endOf(open), close.offset, `${kept}\n${gap}${indent}  ${line}\n${indent}`);
  }

  /** Moves from indexes to keys need the block to repeat by key. Only the usual spelling can be rewritten. */
  rekey(address: string, alongside: string[]): boolean {
    const path = [`resource ${address.replace('.', ' ')}`];
    const [block, count] = [this.blockAt(path), this.attributeAt(path, 'count')];
    const [, list] = (count && /^length\((.+)\)$/s.exec(valueOf(count).text)) ?? [];
    if (!block || !count || !list) return false;
    const name = 'for_each '.padEnd(count.text.indexOf('='));
    let text = block.text.replace(count.text, () => `${name}= toset(${list})`);
    for (const other of alongside) text = text.replaceAll(`${other}[count.index]`, () => `${other}[each.key]`);
    text = text.replaceAll(`${list}[count.index]`, 'each.key');
    this.splice(block.offset, endOf(block), text);
    return !text.includes('count.index');
  }
}

const INDEX_TO_KEY = /from = ([\w-]+\.[\w-]+)\[(\d+)\]\s*to\s*= \1\[".*"\]/g;

/**
 * Null if the file lacks a block that the fix edits, or if the fix needs more than its HCL says.
 * `itemsOf` gives the list that a block counted when it was applied.
 */
export function withFix(
  text: string,
  hcl: string,
  parse: ParseHcl,
  itemsOf: (address: string) => (string | undefined)[],
): string | null {
  const patch = new Patch(text, parse);
  const moves = [...hcl.matchAll(INDEX_TO_KEY)];
  const rekeyed = unique(moves.map(([, address = '']) => address));
  if (moves.some(([, address = '', index]) => itemsOf(address)[Number(index)] === undefined)) return null;
  if (!rekeyed.every((address) => patch.rekey(address, rekeyed))) return null;
  // What still reads one by its index would break.
  const rest = patch.text.replaceAll('[each.key]', '');
  if (rekeyed.some((address) => rest.includes(`${address}[`))) return null;

  // A fix guesses its keys from the objects' names, but `toset` makes them the list's items.
  const keyed = hcl.replaceAll(INDEX_TO_KEY, (move, address: string, index: string) =>
    move.replace(/".*"/, () => JSON.stringify(itemsOf(address)[Number(index)])),
  );
  for (const block of partsOf(parse(keyed), 'block')) {
    const path = [headerOf(block)];
    if (headerOf(block) === 'moved') patch.text = `${patch.text.trimEnd()}\n\n${block.text}\n`;
    else if (patch.blockAt(path)) patch.merge(path, block, keyed);
    else return null;
  }
  return patch.text;
}
