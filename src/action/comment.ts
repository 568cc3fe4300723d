/** Keeps one comment on a pull request. */

export interface PullRequest {
  /** The REST API's root. */
  api: string;
  /** `owner/name`. */
  repository: string;
  number: number;
  token: string;
}

interface Comment {
  id: number;
  body?: string;
  user?: { login: string; type: string } | null;
}

const PAGE = 100;
const PATIENCE_MS = 30_000;

async function request<Answer>(
  { api, token }: PullRequest,
  method: string,
  path: string,
  body?: object,
): Promise<Answer> {
  const response = await fetch(api + path, {
    method,
    headers: {
      accept: 'application/vnd.github+json',
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      'x-github-api-version': '2022-11-28',
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) throw new Error(`GitHub answered ${response.status} to ${method} ${path}`);
  return (await response.json()) as Answer;
}

/** Anyone can paste the marker, so the author counts too. A workflow's token has no user, and writes as a bot. */
async function ownComment(pull: PullRequest, marker: string): Promise<Comment | undefined> {
  const self = await request<{ login: string }>(pull, 'GET', '/user').catch(() => null);
  const isOwn = ({ body, user }: Comment): boolean =>
    !!body?.startsWith(marker) && (self ? user?.login === self.login : user?.type === 'Bot');
  for (let page = 1; ; page++) {
    const path = `/repos/${pull.repository}/issues/${pull.number}/comments?per_page=${PAGE}&page=${page}`;
    const comments = await request<Comment[]>(pull, 'GET', path);
    const found = comments.find(isOwn);
    if (found || comments.length < PAGE) return found;
  }
}

/** Updates the comment of this name, or adds it. */
export async function keepComment(pull: PullRequest, name: string, markdown: string): Promise<void> {
  const marker = `<!-- planwalk ${encodeURIComponent(name)} -->`;
  const body = { body: `${marker}\n${markdown}` };
  const own = await ownComment(pull, marker);
  if (own) await request(pull, 'PATCH', `/repos/${pull.repository}/issues/comments/${own.id}`, body);
  else await request(pull, 'POST', `/repos/${pull.repository}/issues/${pull.number}/comments`, body);
}
