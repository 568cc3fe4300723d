import { SourceError } from './source-error';
import { child, children, type SyntaxNode } from './syntax-node';

/** Refuses what the grammar allows in a configuration and the language does not. Either would be passed over in silence. */
export function checkLayout(file: SyntaxNode, text: string): void {
  const refuse = (what: string, { offset }: SyntaxNode): never => {
    const line = text.slice(0, offset).split('\n').length;
    throw new SourceError(`${what} near line ${line}`, line);
  };
  const stray = child(file, 'object') ?? child(child(file, 'body'), 'attribute');
  if (stray) refuse('has a value outside any block', stray);
  const blocks = children(child(file, 'body'), 'block');
  for (const block of blocks) {
    const [body, names] = [child(block, 'body'), new Set<string>()];
    for (const attribute of children(body, 'attribute')) {
      const name = child(attribute, 'identifier')?.text ?? '';
      if (names.has(name)) refuse(`sets \`${name}\` a second time`, attribute);
      names.add(name);
    }
    for (const inner of children(body, 'block')) blocks.push(inner);
  }
}
