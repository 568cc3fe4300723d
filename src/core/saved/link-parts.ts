export const LINK_VERSION = 1;

export interface LinkParts {
  version: number;
  /** Of the plan that the link was made for. */
  fingerprint: string;
  payload: string;
}

/** A fragment, which a browser never sends to a server. */
export function formatLink(fingerprint: string, payload: string): string {
  return `#view=${LINK_VERSION}.${fingerprint}.${payload}`;
}

/** Null for a fragment that is no link to a view. It may name an example first. */
export function parseLink(fragment: string): LinkParts | null {
  const [, version, fingerprint = '', payload = ''] = /^#(?:.*&)?view=(\d+)\.?([^.]*)\.?(.*)$/.exec(fragment) ?? [];
  return version === undefined ? null : { version: Number(version), fingerprint, payload };
}
