/** Writes the HCL of a fix into a file, as its reader would, and leaves the rest of the text as it is. */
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
  rekey(path: Path): boolean {
    const [block, count] = [this.blockAt(path), this.attributeAt(path, 'count')];
    if (!block || !count) return !!block;
    const [, list] = /^length\((.+)\)$/s.exec(valueOf(count).text) ?? [];
    if (!list) return false;
    const text = block.text
      .replace(count.text, () => `for_each = toset(${list})`)
      .replaceAll(`${list}[count.index]`, 'each.key');
    this.splice(block.offset, endOf(block), text);
    return !text.includes('count.index');
  }
}

const INDEX_TO_KEY = /from\s*=\s*([\w-]+)\.([\w-]+)\[\d+\]\s*to\s*=\s*\1\.\2\["/;

/** Null if the file lacks a block that the fix edits, or if the fix needs more than its HCL says. */
export function withFix(text: string, hcl: string, parse: ParseHcl): string | null {
  const patch = new Patch(text, parse);
  for (const block of partsOf(parse(hcl), 'block')) {
    const path = [headerOf(block)];
    if (headerOf(block) === 'moved') {
      const [, type, name] = INDEX_TO_KEY.exec(block.text) ?? [];
      if (type && !patch.rekey([`resource ${type} ${name}`])) return null;
      patch.text = `${patch.text.trimEnd()}\n\n${block.text}\n`;
    } else if (patch.blockAt(path)) patch.merge(path, block, hcl);
    else return null;
  }
  return patch.text;
}
