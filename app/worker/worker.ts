import { expose } from 'comlink';
import { loadGraphviz } from '../graph/scene/graphviz';
import { Desk } from './desk';

expose(new Desk());

// The worker starts before a file is chosen, so this is time that the reader does not wait for.
void loadGraphviz();
