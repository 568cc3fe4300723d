import { expose } from 'comlink';
import { warmUpLayout } from '../graph/scene/layout';
import { AnalysisService } from './service';

expose(new AnalysisService());

// The worker starts before a file is chosen, so this is time that the reader does not wait for.
void warmUpLayout();
