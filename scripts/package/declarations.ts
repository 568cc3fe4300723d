/** Ships the declarations that the library's entry reaches, with the `.js` in imports that Node's resolution requires. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const EMITTED = '.cache/declarations';
const SHIPPED = 'dist/library';

const modules = new Set(['index']);
for (const module of modules) {
  const emitted = readFileSync(join(EMITTED, `${module}.d.ts`), 'utf8');
  const shipped = emitted.replace(/(from |import\()(['"])(\.[^'"]*)\2/g, (_, opening: string, __, path: string) => {
    const file = existsSync(join(EMITTED, dirname(module), `${path}.d.ts`)) ? path : `${path}/index`;
    modules.add(join(dirname(module), file));
    return `${opening}'${file}.js'`;
  });
  mkdirSync(dirname(join(SHIPPED, module)), { recursive: true });
  writeFileSync(join(SHIPPED, `${module}.d.ts`), shipped);
}
