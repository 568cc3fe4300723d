/** Reads a quoted or heredoc template. Its text is taken from between the nodes, since the grammar skips white space. */
import { unquote } from '../../base/address';
import type { Expression } from '../../hcl/syntax';
import { child, children, type SyntaxNode } from './syntax-node';

/** `${…}` and each `%{…}`. */
const SEQUENCE = /^template_(interpolation|(for|if|else)_(start|intro|end))$/;

function sequencesIn(node: SyntaxNode): SyntaxNode[] {
  return node.children.flatMap((each) => (SEQUENCE.test(each.type) ? each : sequencesIn(each)));
}

/** The text before each sequence, and after the last. */
function textsAround(node: SyntaxNode, sequences: SyntaxNode[]): string[] {
  const isHeredoc = node.type === 'heredoc_template';
  const { text, offset } = node;
  let from = isHeredoc ? text.indexOf('\n', text.indexOf('<<')) + 1 : text.indexOf('"') + 1;
  const texts = sequences.map((sequence) => {
    const start = sequence.offset - offset;
    const before = text.slice(from, start + sequence.text.search(/[$%]\{/));
    from = start + sequence.text.length;
    return before;
  });
  texts.push(text.slice(from, isHeredoc ? text.trimEnd().lastIndexOf('\n') + 1 : text.lastIndexOf('"')));

  const stripped = texts.map((piece, index) => {
    // In a heredoc, `~` strips no further than the next line's start.
    const start = /~\s*\}$/.test(sequences[index - 1]?.text.slice(-80) ?? '');
    const end = /^\s*[$%]\{\s*~/.test(sequences[index]?.text ?? '');
    const left = start ? (isHeredoc ? piece.replace(/^[^\S\n]*\n?/, '') : piece.trimStart()) : piece;
    const lastLine = isHeredoc ? left.lastIndexOf('\n', left.length - 2) + 1 : 0;
    return end ? left.slice(0, lastLine) + left.slice(lastLine).trimEnd() : left;
  });
  if (!isHeredoc) return stripped.map((piece) => unquote(`"${piece}"`));
  return (text.trimStart().startsWith('<<-') ? dedented(stripped) : stripped).map((piece) =>
    piece.replace(/([$%])\1\{/g, '$1{'),
  );
}

/** Takes the shortest indentation off every line that is not blank. */
function dedented(texts: string[]): string[] {
  const lines = texts.join('\0').split('\n');
  const indents = lines.filter((line) => line.trim()).map((line) => line.search(/\S/));
  const margin = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
  const pieces = lines
    .map((line) => (line.trim() ? line.slice(margin) : line))
    .join('\n')
    .split('\0');
  return pieces.length === texts.length ? pieces : texts;
}

export function templateOf(node: SyntaxNode, expressionOf: (node: SyntaxNode | undefined) => Expression): Expression {
  const sequences = sequencesIn(node);
  const texts = textsAround(node, sequences);
  let next = 0;

  /** Up to the directive that ends this run, which is taken too. */
  function run(): Expression {
    const parts: Expression[] = [];
    for (;;) {
      const [text, sequence] = [texts[next], sequences[next++]];
      if (text) parts.push({ kind: 'literal', value: text });
      if (!sequence || /_end$|_else_/.test(sequence.type)) return { kind: 'template', parts };
      parts.push(partOf(sequence));
    }
  }

  function partOf(sequence: SyntaxNode): Expression {
    const expression = expressionOf(child(sequence, 'expression'));
    if (sequence.type === 'template_interpolation') return expression;
    const body = run();
    if (sequence.type === 'template_if_intro') {
      const whenFalse: Expression =
        sequences[next - 1]?.type === 'template_else_intro' ? run() : { kind: 'literal', value: '' };
      return { kind: 'conditional', condition: expression, whenTrue: body, whenFalse };
    }
    const names = children(sequence, 'identifier').map(({ text }) => text);
    const loop: Expression = {
      kind: 'for',
      valueName: names.pop() ?? '',
      keyName: names.pop() ?? null,
      collection: expression,
      value: body,
    };
    return { kind: 'call', name: 'join', arguments: [{ kind: 'literal', value: '' }, loop] };
  }

  // A lone interpolation is its value, of whatever type.
  const [only] = sequences;
  return only && sequences.length === 1 && !texts.join('') ? partOf(only) : run();
}
