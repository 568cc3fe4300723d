import { createStore, type StoreApi } from 'zustand/vanilla';

/** A zustand store whose actions are the methods of a subclass. */
export class Store<State extends object> {
  readonly api: StoreApi<State>;

  constructor(initial: State) {
    this.api = createStore(() => initial);
  }

  get state(): State {
    return this.api.getState();
  }

  set(change: Partial<State>): void {
    this.api.setState(change);
  }

  /** Returns the way to stop listening. */
  subscribe(listener: (now: State, before: State) => void): () => void {
    return this.api.subscribe(listener);
  }
}
