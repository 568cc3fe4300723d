import { install, npm } from './run.js';

install();
npm('run', 'prepare');
npm('run', 'preview', '--', '--open', ...process.argv.slice(2));
