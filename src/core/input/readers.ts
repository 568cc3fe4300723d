import { readCatalog } from './formats/catalog';
import { readExport } from './formats/export';
import { readGraph } from './formats/graph';
import { readPlan } from './formats/plan';
import { readPulumiState } from './formats/pulumi-state';
import { readState } from './formats/state';
import { readLog } from './logs/read-log';
import type { Reader } from './reader';

/** Tried in order; the first to recognise a file has it. A format that can hold another's text goes before that one. */
export const READERS: Reader[] = [readExport, readPlan, readState, readPulumiState, readCatalog, readGraph, readLog];
