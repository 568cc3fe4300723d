import { Language, Parser, type TreeCursor } from 'web-tree-sitter';
import { LIMITS } from '../limits';
import type { HclWasm } from '../reader';
import { SourceError } from './source-error';
import type { SyntaxNode } from './syntax-node';

/** Throws a `SourceError` for text that is not HCL. */
export type ParseHcl = (text: string) => SyntaxNode;

/** One level of brackets is up to four levels of the tree. */
const DEEPEST_NODE = LIMITS.depth * 4;
/** Recovering from errors can take quadratic time, and the result would be thrown away. */
const stopAtFirstError = { progressCallback: (state: { hasError: boolean }): boolean => state.hasError };

const HAS_OPERATORS = /^(expression|conditional|\w+_operation)$/;

let loading: Promise<Parser> | undefined;

async function createParser(hclWasm: HclWasm): Promise<Parser> {
  const { runtime, grammar } = await hclWasm();
  // With `locateFile`, the runtime builds no URL from its own, which an inlined worker lacks.
  await Parser.init({ wasmBinary: runtime, locateFile: (name: string) => name });
  return new Parser().setLanguage(await Language.load(grammar));
}

export async function loadHclParser(hclWasm: HclWasm): Promise<ParseHcl> {
  loading ??= createParser(hclWasm).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  const parser = await loading;
  return (text) => parse(parser, text);
}

function parse(parser: Parser, text: string): SyntaxNode {
  parser.reset();
  const tree = parser.parse(text, null, stopAtFirstError);
  if (!tree) throw new SourceError('is not valid HCL');
  const cursor = tree.walk();
  try {
    if (!tree.rootNode.hasError) return copy(cursor, text, 0);
    let broken = tree.rootNode;
    for (let inner: typeof broken | undefined = broken; inner; inner = inner.children.find((child) => child.hasError))
      broken = inner;
    const line = broken.startPosition.row + 1;
    throw new SourceError(`is not valid HCL near line ${line}`, line);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function copy(cursor: TreeCursor, source: string, depth: number): SyntaxNode {
  if (depth > DEEPEST_NODE) throw new SourceError('is nested too deeply');
  const node: SyntaxNode = {
    type: cursor.nodeType,
    text: source.slice(cursor.startIndex, cursor.endIndex),
    offset: cursor.startIndex,
    children: [],
  };
  if (!cursor.gotoFirstChild()) return node;
  do {
    // Of the punctuation, only operators and parentheses say something that the named nodes do not.
    const isKept = cursor.nodeIsNamed ? cursor.nodeType !== 'comment' : HAS_OPERATORS.test(node.type);
    if (isKept) node.children.push(copy(cursor, source, depth + 1));
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}
