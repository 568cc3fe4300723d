/** What the address says is open. It is a fragment, so it works on any server and from disk, and reaches no server. */
export type Route = { example: string } | { lesson: string; step: number } | { playground: string } | null;

export function parseRoute(fragment: string): Route {
  const parts = new URLSearchParams(fragment.slice(1));
  const [example, lesson] = [parts.get('example'), parts.get('lesson')];
  const playground = parts.get('playground');
  if (playground) return { playground };
  if (example) return { example };
  return lesson ? { lesson, step: Math.max(1, Math.trunc(Number(parts.get('step'))) || 1) } : null;
}

/** `link` is the fragment of a link to a view. */
export function formatRoute(route: Route, link = ''): string {
  const parts = Object.entries(route ?? {}).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  const fragment = [...parts, ...(/view=.*/.exec(link) ?? [])].join('&');
  return fragment && `#${fragment}`;
}

export function withFragment(href: string, fragment: string): string {
  return href.replace(/#.*/, '') + fragment;
}
