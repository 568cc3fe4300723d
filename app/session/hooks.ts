import { createContext, use, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { speaksPulumi } from '../../src/core/api';
import type { QueryArgs, QueryName, QueryResult } from '../worker/registry';
import type { Session } from './session';
import type { Store } from './store';

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('This component needs a SessionContext around it.');
  return session;
}

type StoreHook<State> = <Part = State>(selector?: (state: State) => Part) => Part;

function hookFor<State extends object>(storeOf: (session: Session) => Store<State>): StoreHook<State> {
  return function useSelected(selector) {
    return useStore(storeOf(useSession()).api, selector!);
  };
}

export const useAnalysis = hookFor((session) => session.analysis);
export const useAudit = hookFor((session) => session.audit);
export const useAutosave = hookFor((session) => session.autosave);
export const useCamera = hookFor((session) => session.camera);
export const useLesson = hookFor((session) => session.lesson);
export const useLoader = hookFor((session) => session.loader);
export const useNotes = hookFor((session) => session.notes);
export const useNotices = hookFor((session) => session.notices);
export const usePanels = hookFor((session) => session.panels);
export const usePlayback = hookFor((session) => session.playback);
export const usePlayground = hookFor((session) => session.playground);
export const useReview = hookFor((session) => session.review);
export const useShownSpan = hookFor((session) => session.shownSpan);
export const useSlides = hookFor((session) => session.slides);
export const useStage = hookFor((session) => session.stage);
export const useView = hookFor((session) => session.view);

/** Whether what is open was written with one of Pulumi's SDKs. */
export function useSpeaksPulumi(): boolean {
  return useAnalysis(({ overview }) => speaksPulumi({ plan: overview?.plan }));
}

/** The finest time that may be told, in seconds. Null where no duration is known, and times only put steps in order. */
export function useResolution(): number | null {
  return useStage(({ picture }) => (picture?.timed ? picture.resolution : null));
}

/**
 * The answer to a query, asked again after each analysis and whenever the arguments, which must be JSON, change.
 * It is undefined until the first answer, and the last answer stays until the next is in.
 * A failure is thrown to the nearest `Boundary`.
 */
export function useQuery<Name extends QueryName>(name: Name, ...args: QueryArgs<Name>): QueryResult<Name> | undefined {
  return useAnswer(name, args, false);
}

/** The same for long work, whose query answers with its progress until it is done. Unmounting cancels it. */
export function useTurns<Name extends QueryName & `${string}Turn`>(
  name: Name,
  ...args: QueryArgs<Name>
): QueryResult<Name> | undefined {
  return useAnswer(name, args, true);
}

function useAnswer<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name>,
  inTurns: boolean,
): QueryResult<Name> | undefined {
  const session = useSession();
  const overview = useAnalysis((analysis) => analysis.overview);
  const argsJson = JSON.stringify(args);
  const [answer, setAnswer] = useState<{ result?: QueryResult<Name>; error?: unknown }>({});

  useEffect(() => {
    let wanted = true;
    const ask = async (): Promise<void> => {
      const result = await session.query(name, ...(JSON.parse(argsJson) as QueryArgs<Name>));
      if (!wanted) return;
      setAnswer({ result });
      if (inTurns && 'progress' in (result as object)) await ask();
    };
    ask().catch((error: unknown) => wanted && setAnswer({ error }));
    return () => {
      wanted = false;
    };
  }, [session, overview, name, argsJson, inTurns]);

  if (answer.error) throw answer.error;
  return answer.result;
}
