import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readInterfaces, type Interfaces, type Properties } from './declarations';

export interface Resource {
  token: string;
  /** The tokens that it had in earlier versions. */
  aliases: string[];
  inputs: Properties;
  /** The package's nested input types. */
  interfaces: Interfaces;
}

/** Lists and patches are ways of writing Kubernetes objects, not kinds of them. */
const NOT_AN_OBJECT = /^kubernetes:.*(List|Patch)$/;

/** The resources of an unpacked package, without its provider and components. */
export function readResources(directory: string): Resource[] {
  const read = (file: string): string => readFileSync(join(directory, file), 'utf8');
  const interfaces = readInterfaces(existsSync(join(directory, 'types/input.d.ts')) ? read('types/input.d.ts') : '');
  return readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.js'))
    .sort()
    .flatMap((file) => {
      const code = read(file);
      const token = /__pulumiType = ['"]([^:'"]+:[^:'"]+:[^:'"]+)['"]/.exec(code)?.[1];
      if (!token || NOT_AN_OBJECT.test(token) || !code.includes('extends pulumi.CustomResource')) return [];
      const declared = readInterfaces(read(file.replace(/js$/, 'd.ts')));
      const inputs = declared.get(`${token.split(':')[2]}Args`);
      const aliases = /aliases: \[.*\]/.exec(code)?.[0].match(/(?<=type: ")[^"]+/g) ?? [];
      return inputs ? { token, aliases, inputs, interfaces } : [];
    });
}
