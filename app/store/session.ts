import { create } from 'zustand';
import { DEFAULT_SETTINGS, type Settings } from '../../src/core/api';
import { currentConnection, switchConnection, takeConnection, type Connection } from '../worker/connection';
import type { Opened, Refusal } from '../worker/service';
import type { Overview } from '../worker/overview';
import { OPENING_VIEW, useView } from './view';

export interface Session {
  /** What is open stays open, and usable, while more is `loading`. */
  status: 'empty' | 'loading' | 'ready';
  /** What the load is doing now. */
  progress: string;
  /** Why the last load or change of settings was refused. */
  problem: string | null;
  /** Several plans were given, and the load waits for the reader to choose. */
  planChoice: { names: string[]; choose(name: string): void } | null;
  overview: Overview | null;
  settings: Settings;
  /** Rises with every analysis. */
  revision: number;
  /** Rises with every load. Instance ids hold only while it stays the same. */
  opening: number;
  /** Rises when a load replaces what was open, rather than adding to it. */
  investigation: number;
}

export interface LoadOptions {
  /** Close what is open, even if the files hold no plan. */
  replace?: boolean;
  settings?: Partial<Settings>;
}

export const useSession = create<Session>(() => ({
  status: 'empty',
  progress: '',
  problem: null,
  planChoice: null,
  overview: null,
  settings: DEFAULT_SETTINGS,
  revision: 0,
  opening: 0,
  investigation: 0,
}));

type Loaded = Opened & { adds: boolean; planName: string | undefined };

let abandonLoad: (() => void) | null = null;
let openPlanName: string | undefined;
let analysedSettings = DEFAULT_SETTINGS;
let analysing: Promise<void> = Promise.resolve();

/**
 * Adds the files to what is open; a second plan, or a saved investigation, replaces it.
 * A file from a folder has its relative path as its name. Resolves to whether they opened.
 */
export async function loadFiles(files: File[] | Promise<File[]>, options: LoadOptions = {}): Promise<boolean> {
  abandonLoad?.();
  const connection = takeConnection();
  const abandoned = new Promise<null>((resolve) => (abandonLoad = () => resolve(null)));
  useSession.setState({ status: 'loading', progress: 'Reading the files', problem: null, planChoice: null });

  const outcome = await Promise.race([load(connection, files, options), connection.broken, abandoned]).catch(
    (error: unknown) => ({ refused: `Planwalk could not open these files. ${messageOf(error)}` }),
  );
  if (outcome && 'overview' in outcome) {
    adopt(connection, outcome);
    return true;
  }
  connection.close();
  if (outcome && 'refused' in outcome) endLoad(outcome.refused);
  return false;
}

async function load(
  { service }: Connection,
  given: File[] | Promise<File[]>,
  options: LoadOptions,
): Promise<Loaded | Refusal> {
  const files = await given;
  const read = await service.read(files);
  if (!('hasPlan' in read)) return read;

  const { overview, settings: present } = useSession.getState();
  const open = currentConnection();
  const adds = open !== null && !options.replace && !read.isSaved && !(read.hasPlan && overview?.plan);
  if (adds) {
    const names = new Set(files.map((file) => file.name));
    const kept = (await open.service.keptFiles()).filter((file) => !names.has(file.name));
    const reread = await service.read([...kept, ...files]);
    if (!('hasPlan' in reread)) return reread;
  }

  useSession.setState({ progress: 'Working out both orders' });
  const settings = { ...(adds && present), ...options.settings };
  let planName = adds ? openPlanName : undefined;
  let opened = await service.open(planName, settings);
  if ('severalPlans' in opened) {
    planName = await askWhichPlan(opened.severalPlans);
    opened = await service.open(planName, settings);
  }
  return 'overview' in opened ? { ...opened, adds, planName } : opened;
}

async function askWhichPlan(names: string[]): Promise<string> {
  const name = await new Promise<string>((choose) => useSession.setState({ planChoice: { names, choose } }));
  useSession.setState({ planChoice: null });
  return name;
}

function adopt(connection: Connection, { overview, settings, adds, planName }: Loaded): void {
  switchConnection(connection);
  openPlanName = planName;
  analysedSettings = settings;
  analysing = Promise.resolve();
  useView.setState(OPENING_VIEW);
  useSession.setState((session) => ({
    status: 'ready',
    overview,
    settings,
    revision: session.revision + 1,
    opening: session.opening + 1,
    investigation: session.investigation + (adds ? 0 : 1),
  }));
}

function endLoad(problem: string | null): void {
  useSession.setState(({ overview }) => ({ status: overview ? 'ready' : 'empty', problem, planChoice: null }));
}

export function cancelLoad(): void {
  abandonLoad?.();
  endLoad(null);
}

export function dismissProblem(): void {
  useSession.setState({ problem: null });
}

/** Back to the start page. */
export function closeInvestigation(): void {
  abandonLoad?.();
  switchConnection(null);
  useSession.setState({ status: 'empty', overview: null, problem: null, planChoice: null });
}

/** Resolves once the worker has analysed the plan with these settings. Changes made meanwhile share the next analysis. */
export function updateSettings(change: Partial<Settings>): Promise<void> {
  useSession.setState(({ settings }) => ({ settings: { ...settings, ...change } }));
  analysing = analysing.then(analyseLatestSettings);
  return analysing;
}

async function analyseLatestSettings(): Promise<void> {
  const { settings } = useSession.getState();
  const connection = currentConnection();
  if (!connection || settings === analysedSettings) return;
  try {
    const overview = await connection.service.reanalyze(settings);
    analysedSettings = settings;
    useSession.setState(({ revision }) => ({ overview, revision: revision + 1 }));
  } catch (error) {
    useSession.setState({ settings: analysedSettings, problem: `That change was not made. ${messageOf(error)}` });
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
