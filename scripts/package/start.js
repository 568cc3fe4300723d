import { install, npm } from './run.js';

install();
npm('run', 'build');
npm('run', 'preview', '--', '--open', ...process.argv.slice(2));
