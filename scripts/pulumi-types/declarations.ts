/** Reads interfaces from the declaration files that Pulumi generates, whose layout is regular enough to go by lines. */

/** From a property to the qualified name of its interface, if it holds objects. */
export type Properties = Map<string, string | undefined>;

/** By qualified name, such as `ec2.InstanceRootBlockDevice`. */
export type Interfaces = Map<string, Properties>;

const OPENING = /^( *)(?:export )?(?:declare )?(namespace|interface) (\w+) \{$/;
const PROPERTY = /^( *)(?:readonly )?"?([\w$-]+)"?\??: (.*)$/;
const INDENT = 4;

export function readInterfaces(text: string): Interfaces {
  const interfaces: Interfaces = new Map();
  const scope: string[] = [];
  let current: Properties | undefined;
  for (const line of text.split('\n')) {
    const [, indent, keyword, name] = OPENING.exec(line) ?? [];
    if (indent !== undefined && name !== undefined) {
      scope.splice(indent.length / INDENT, Infinity, name);
      current = keyword === 'interface' ? new Map() : undefined;
      if (current) interfaces.set(scope.join('.'), current);
      continue;
    }
    const [, depth, property, type = ''] = PROPERTY.exec(line) ?? [];
    if (property !== undefined && depth?.length === scope.length * INDENT) {
      current?.set(property, /\binputs\.([\w.]+)/.exec(type)?.[1]);
    } else if (line === '}') current = undefined;
  }
  return interfaces;
}
