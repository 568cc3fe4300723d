// Runs a script that imports the library's source, whose WebAssembly only Vite can inline.
import { resolve } from 'node:path';
import { runnerImport } from 'vite';

// The script then finds its arguments where Node would have put them.
process.argv.splice(1, 1);
await runnerImport(resolve(process.argv[1]), { logLevel: 'warn' });
