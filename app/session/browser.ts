import { wrap } from 'comlink';
import { createStore, delMany, getMany, keys, setMany, update } from 'idb-keyval';
import { DATA_ELEMENT_ID } from '../../src/core/api';
import type { KeyValueStorage } from '../saved/archive';
import type { WorkerHandle } from '../worker/connection';
import type { AnalysisService } from '../worker/service';
import { spawnWorker } from '../worker/spawn';
import { Session } from './session';
// The offline page has to copy itself before anything is drawn.
import '../export/template';

function startWorker(): WorkerHandle {
  const worker = spawnWorker();
  return {
    service: wrap<AnalysisService>(worker),
    onError: (report) => worker.addEventListener('error', ({ message }) => report(message)),
    terminate: () => worker.terminate(),
  };
}

/** Released versions have kept work under these names. Nothing else is stored anywhere. */
function indexedStorage(): KeyValueStorage {
  const store = createStore('planwalk', 'kept');
  return {
    keys: () => keys(store),
    getMany: (wanted) => getMany(wanted, store),
    setMany: (records) => setMany(records, store),
    update: (key, change) => update(key, change, store),
    delMany: (unwanted) => delMany(unwanted, store),
  };
}

/** The session of this tab, which goes back to what the tab last showed. */
export function startBrowserSession(): Session {
  const embedded = document.getElementById(DATA_ELEMENT_ID);
  const session = new Session({ startWorker, storage: indexedStorage(), location, history, embedded });
  addEventListener('popstate', () => void session.navigation.follow());
  addEventListener('beforeunload', (event) => session.autosave.notesAreAtRisk() && event.preventDefault());
  void session.navigation.follow();
  return session;
}
