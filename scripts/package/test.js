import { install, npm } from './run.js';

install();
for (const script of ['lint', 'typecheck', 'prepare', 'test:node', 'install:browser', 'test:e2e']) npm('run', script);
