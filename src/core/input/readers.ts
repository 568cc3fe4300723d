import { readSaved } from '../saved/read-saved';
import { readCatalog } from './formats/catalog';
import { readGraph } from './formats/graph';
import { readPlan } from './formats/plan';
import { readPulumiState } from './formats/pulumi-state';
import { readState } from './formats/state';
import { readLog } from './logs/read-log';
import type { Reader } from './reader';

/** Tried in order; the first to recognise a file has it. A format that can hold another's text goes before that one. */
export const READERS: Reader[] = [readSaved, readPlan, readState, readPulumiState, readCatalog, readGraph, readLog];
