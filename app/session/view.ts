import type { InstanceId, SavedSelection, SavedView, Side } from '../../src/core/api';
import type { Session } from './session';
import { Store } from './store';

export type Selection = SavedSelection;

/** Each list that is not empty narrows the graph, the lists and the timeline alike. */
export type Filters = SavedView['filters'];

export const NO_FILTERS: Filters = { actions: [], modules: [], types: [], providers: [], only: [] };

/** What the reader is looking at. It holds no plan values. */
export interface ViewState extends Omit<SavedView, 'time'> {
  /** Sensitive values are shown, at the reader's request. */
  revealed: boolean;
}

export const OPENING_VIEW: ViewState = {
  selection: null,
  focus: null,
  filters: NO_FILTERS,
  unfolded: {},
  showUnchanged: false,
  showCriticalPath: false,
  revealed: false,
};

export function isFiltered({ filters }: ViewState): boolean {
  return Object.values(filters).some((values) => values.length > 0);
}

export class ViewStore extends Store<ViewState> {
  constructor(private readonly session: Session) {
    super(OPENING_VIEW);
    session.events.on('unloading', () => this.set(OPENING_VIEW));
    session.events.on('filesAdded', (view) => this.restore(view));
    session.events.on('settingsEdited', ({ only }) => only && this.narrowTo(only));
  }

  /** Lets go of what makes sense only with the other engine. */
  private narrowTo(side: Side): void {
    const { selection, filters } = this.state;
    if (selection?.kind === 'divergence') this.select(null);
    if (selection?.kind === 'step' && selection.side !== side)
      this.select({ kind: 'instance', instance: selection.instance });
    if (filters.only.includes('differences')) this.toggleFilter('only', 'differences');
  }

  select(selection: Selection | null): void {
    this.set({ selection });
  }

  /** Selects something, and for a finding moves the playhead to the moment when it happens. */
  async goTo(selection: Selection): Promise<void> {
    this.select(selection);
    const moment = selection.kind === 'finding' && (await this.session.query('findingMoment', selection.id));
    if (moment) await this.session.playback.seekTo({ ...moment, at: 'start' });
  }

  toggleFilter(field: keyof Filters, value: string): void {
    const values: string[] = this.state.filters[field];
    const next = values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
    this.set({ filters: { ...this.state.filters, [field]: next } });
  }

  /** Whether secrets are revealed is left out on purpose: nothing opens that way. */
  toSaved(): SavedView {
    const { revealed: _revealed, ...view } = this.state;
    return { ...view, time: this.session.playback.state.time };
  }

  restore({ time, ...view }: SavedView): void {
    this.set(view);
    this.session.playback.seek(time);
  }
}

export function selectionOf(label: string, instances: InstanceId[]): Selection {
  const [only] = instances;
  return only !== undefined && instances.length === 1
    ? { kind: 'instance', instance: only }
    : { kind: 'instances', label, instances };
}

/** The same for selections that a list shows as one row: a step belongs to its resource. */
export function selectionKey(selection: Selection): string {
  if ('instance' in selection) return `instance ${selection.instance}`;
  if ('instances' in selection)
    return `instances ${selection.instances[0]} ${selection.instances.length} ${selection.label}`;
  return `${selection.kind} ${selection.id}`;
}

/** None for a selection of a claim, whose resources only the worker knows. */
export function instancesIn(selection: Selection): InstanceId[] {
  if ('id' in selection) return [];
  return 'instances' in selection ? selection.instances : [selection.instance];
}
