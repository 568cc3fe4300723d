import { install } from './run.js';

install();
