/** The reader's answers and experiments, as changes of the settings. */
import { DEFAULT_SETTINGS, type Guess, type Remedy, type Settings } from '../../src/core/api';
import { updateSettings, useSession } from './session';

export type Answerable = Pick<Guess, 'id' | 'suggested'>;

/** An answer that agrees with Planwalk's own is forgotten, so that `Settings.guesses` holds only the flipped ones. */
export function answerGuesses(answers: [guess: Answerable, answer: boolean][]): void {
  const guesses = new Map(Object.entries(useSession.getState().settings.guesses));
  for (const [{ id, suggested }, answer] of answers) {
    if (answer === suggested) guesses.delete(id);
    else guesses.set(id, answer);
  }
  void updateSettings({ guesses: Object.fromEntries(guesses) });
}

/** A later choice of order for an address undoes the earlier one. */
export function tryOrder({ createFirst = [], deleteFirst = [] }: NonNullable<Remedy['experiment']>): void {
  const { settings } = useSession.getState();
  const chosen = new Set([...createFirst, ...deleteFirst]);
  const others = (addresses: string[]): string[] => addresses.filter((address) => !chosen.has(address));
  void updateSettings({
    createFirst: [...others(settings.createFirst), ...createFirst],
    deleteFirst: [...others(settings.deleteFirst), ...deleteFirst],
  });
}

/** Takes an address out of the experiments of these kinds. */
export function stopTrying(address: string, ...kinds: ('createFirst' | 'deleteFirst' | 'replace')[]): void {
  const { settings } = useSession.getState();
  void updateSettings(Object.fromEntries(kinds.map((kind) => [kind, settings[kind].filter((one) => one !== address)])));
}

export function setDuration(step: string, seconds: number | null): void {
  const durations = new Map(Object.entries(useSession.getState().settings.durations));
  if (seconds === null) durations.delete(step);
  else durations.set(step, seconds);
  void updateSettings({ durations: Object.fromEntries(durations) });
}

/** Guesses and the Pulumi profile are ways of reading the real plan, so they stay. */
export function endExperiments(): void {
  const { engine, guesses, replay } = useSession.getState().settings;
  const kept: Partial<Settings> = { engine, guesses, replay };
  void updateSettings({ ...DEFAULT_SETTINGS, ...kept });
}
