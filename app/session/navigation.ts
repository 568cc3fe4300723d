import { parseLink } from '../../src/core/api';
import { followLink } from '../saved/links';
import { EXAMPLES, fetchExample, isAtHand } from '../start/examples';
import { newId } from './id';
import { formatRoute, parseRoute, withFragment, type Route } from './route';
import type { Session } from './session';

/** Whatever is opened gets an entry in the browser's history, so that Back, Forward and a reload lead where they should. */
export class Navigation {
  /** Of the entry whose content is showing. */
  private shown: string | undefined;
  /** The reader's own files have no address. Handles to them last as long as the page, so that Forward finds them. */
  private readonly files = new Map<string, File[]>();

  constructor(private readonly session: Session) {
    const { events, loader } = session;
    const keepFiles = (): void => void this.files.set(this.shown ?? '', loader.files);
    events.on('opened', (_, { lesson, example, inPlace }) => {
      if (lesson) return;
      if (inPlace) this.claimEntry();
      // A link that waits for its plan goes along.
      else this.visit(example ? { example } : null, session.environment.location.hash);
      keepFiles();
    });
    events.on('filesAdded', keepFiles);
  }

  /** Adds an entry for what is now shown. */
  visit(route: Route, link?: string): void {
    const { history, location } = this.session.environment;
    history.pushState({ visit: (this.shown = newId()) }, '', withFragment(location.href, formatRoute(route, link)));
  }

  goToStart(): void {
    this.visit(null);
    this.session.loader.close();
  }

  async openExample(folder: string, inPlace = false): Promise<void> {
    const example = EXAMPLES.find((one) => one.folder === folder && isAtHand(one));
    if (example) await this.session.loader.load(fetchExample(example), { example: folder, inPlace });
    else this.session.loader.set({ problem: 'This copy of Planwalk lacks the example that the address names.' });
  }

  /** Shows what the present entry stands for: as the page loads, after Back or Forward, and when an address is typed. */
  async follow(): Promise<void> {
    const { environment, analysis, autosave, lesson, loader } = this.session;
    const { location, embedded } = environment;
    const [route, visit] = [parseRoute(location.hash), this.presentVisit()];
    const isOpen = analysis.state.overview !== null;
    if (isOpen && !route && parseLink(location.hash)) {
      this.claimEntry(this.shown);
      return followLink(this.session);
    }
    if (isOpen && visit !== undefined && visit === this.shown) return;

    this.shown = visit;
    if (route && 'lesson' in route) return lesson.resume(route.lesson, route.step - 1);
    if (route && 'playground' in route) return this.session.playground.resume(route.playground);
    const [before, entry] = [loader.state, await autosave.entryOfTab()];
    // The reader has opened something, or moved on, while the storage was read.
    if (loader.state !== before || visit !== this.presentVisit()) return;
    const files = this.files.get(visit ?? '');
    if (entry) await autosave.reopen(entry, true);
    else if (files) await loader.load(files, { inPlace: true });
    else if (route) await this.openExample(route.example, true);
    else if (embedded && (visit === undefined || !isOpen))
      await loader.load([new File([embedded.outerHTML], 'This page')], { inPlace: true });
    else {
      if (isOpen || loader.state.progress) loader.close();
      await followLink(this.session);
    }
  }

  private presentVisit(): string | undefined {
    return (this.session.environment.history.state as { visit?: string } | null)?.visit;
  }

  private claimEntry(visit = this.presentVisit() ?? newId()): void {
    const { history } = this.session.environment;
    history.replaceState({ ...history.state, visit: (this.shown = visit) }, '');
  }
}
