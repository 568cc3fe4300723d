import { createHash } from 'node:crypto';

const SHARED = [
  "default-src 'none'",
  // Pictures are drawn from SVG that the page makes itself.
  'img-src data: blob:',
  "base-uri 'none'",
  "form-action 'none'",
];

/** Graphviz and the HCL grammar are WebAssembly. This allows no `eval` of JavaScript. */
const WASM = "'wasm-unsafe-eval'";

/** Cytoscape adds this one rule to the page itself. */
const CYTOSCAPE_STYLE = '.__________cytoscape_container { position: relative; }';

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

/** The site may load its own files, and nothing else. */
export function sitePolicy(): string {
  return [
    ...SHARED,
    `script-src 'self' ${WASM}`,
    `style-src 'self' ${hashOf(CYTOSCAPE_STYLE)}`,
    "worker-src 'self' blob:",
    "connect-src 'self'",
  ].join('; ');
}

/** The offline file and exports may run their own code, and load nothing at all. */
export function offlinePolicy(scripts: string[], styles: string[]): string {
  return [
    ...SHARED,
    `script-src ${scripts.map(hashOf).join(' ')} ${WASM}`,
    `style-src ${[...styles, CYTOSCAPE_STYLE].map(hashOf).join(' ')}`,
    'worker-src blob:',
    // Inlined files are read through `data:` URLs.
    'connect-src data:',
  ].join('; ');
}

/** A policy covers only what follows it, and the character set has to come first. */
export function withPolicy(html: string, policy: string): string {
  const charset = /<meta charset="utf-8"\s*\/?>/;
  if (!charset.test(html)) throw new Error('index.html has no charset tag to put the policy after.');
  return html.replace(
    charset,
    (tag) => `${tag}\n    <meta http-equiv="Content-Security-Policy" content="${policy}" />`,
  );
}
