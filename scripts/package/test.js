import { install, npm } from './run.js';

install();
for (const script of ['lint', 'typecheck', 'test:unit', 'build', 'install:browser', 'test:e2e']) npm('run', script);
