/** A plain copy of a tree-sitter node: each look at a real one is a call into WebAssembly. */
export interface SyntaxNode {
  type: string;
  text: string;
  /** Where it starts in the file. */
  offset: number;
  children: SyntaxNode[];
}

export function child(node: SyntaxNode | undefined, type: string): SyntaxNode | undefined {
  return node?.children.find((each) => each.type === type);
}

export function children(node: SyntaxNode | undefined, type: string): SyntaxNode[] {
  return node?.children.filter((each) => each.type === type) ?? [];
}
