import { useEffect, useState } from 'react';
import { currentConnection, type Connection } from '../worker/connection';
import type { QueryArgs, QueryName, QueryResult } from '../worker/registry';
import { useSession } from './session';

/** Asks the worker about the open investigation. The queries are listed in `worker/registry.ts`. */
export async function query<Name extends QueryName>(name: Name, ...args: QueryArgs<Name>): Promise<QueryResult<Name>> {
  const connection = currentConnection();
  if (!connection) throw new Error('No plan is open.');
  return queryOn(connection, name, ...args);
}

/** Asks one worker, even if another has taken over since. */
export async function queryOn<Name extends QueryName>(
  connection: Connection,
  name: Name,
  ...args: QueryArgs<Name>
): Promise<QueryResult<Name>> {
  return (await connection.service.answer(name, args[0])) as QueryResult<Name>;
}

/**
 * The answer to a query, asked again after each analysis and whenever the arguments, which must be JSON, change.
 * It is undefined until the first answer, and the last answer stays until the next is in.
 * A failure is thrown to the nearest `Boundary`.
 */
export function useQuery<Name extends QueryName>(name: Name, ...args: QueryArgs<Name>): QueryResult<Name> | undefined {
  const revision = useSession((session) => session.revision);
  const argsJson = JSON.stringify(args);
  const [answer, setAnswer] = useState<{ result?: QueryResult<Name>; error?: unknown }>({});

  useEffect(() => {
    let wanted = true;
    query(name, ...(JSON.parse(argsJson) as QueryArgs<Name>)).then(
      (result) => wanted && setAnswer({ result }),
      (error: unknown) => wanted && setAnswer({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [name, argsJson, revision]);

  if (answer.error) throw answer.error;
  return answer.result;
}
