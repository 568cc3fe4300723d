import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin, UserConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { appendToBody, OFFLINE_PAGE, writePublicFiles } from '../../src/core/input/formats/export.ts';
import { offlinePolicy, withPolicy } from './policy.ts';

/** A large example or lesson stays on the site. */
const LARGEST_PUBLIC_FILE = 200_000;

/** A module that has a variant named `*.offline.ts` gives way to it. */
function offlineVariants(): Plugin {
  return {
    name: 'planwalk:offline-variants',
    enforce: 'pre',
    async resolveId(source, importer) {
      if (!source.startsWith('.')) return null;
      const variant = await this.resolve(`${source}.offline`, importer);
      return variant?.id === importer ? null : variant;
    },
  };
}

function publicFiles(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .toSorted()
    .filter((path) => {
      const stats = statSync(join(folder, path));
      return stats.isFile() && stats.size <= LARGEST_PUBLIC_FILE;
    })
    .map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path), 'base64')] as const);
  return Object.fromEntries(entries);
}

/** Names the page, allows exactly the script and the style that were inlined in it, and adds the public files. */
function sealedPage(publicFolder: string): Plugin {
  return {
    name: 'planwalk:sealed-page',
    enforce: 'post',
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const page = bundle['index.html'];
        const others = Object.keys(bundle).filter((name) => name !== 'index.html');
        if (page?.type !== 'asset') throw new Error('The offline build made no page.');
        if (others.length > 0) throw new Error(`The offline page would need other files: ${others.join(', ')}`);
        // A browser hashes the text after it has normalised line ends.
        const html = String(page.source).replace(/\r\n?/g, '\n');
        const elements = [...html.matchAll(/<(script|style)\b[^>]*>(.*?)<\/\1>/gs)];
        const textsOf = (tag: string): string[] =>
          elements.flatMap(([, name, text = '']) => (name === tag ? text : []));
        delete bundle['index.html'];
        const sealed = withPolicy(html, offlinePolicy(textsOf('script'), textsOf('style')));
        const source = appendToBody(sealed, writePublicFiles(publicFiles(publicFolder)));
        this.emitFile({ type: 'asset', fileName: OFFLINE_PAGE, source });
      },
    },
  };
}

/** The whole app as one file, which is also the template of every export. It is written beside the site. */
export function offlineBuild(root: string): UserConfig {
  return {
    plugins: [offlineVariants(), viteSingleFile(), sealedPage(resolve(root, 'public'))],
    // From `file://`, only an inlined classic worker starts.
    worker: { format: 'iife' },
    build: { emptyOutDir: false, copyPublicDir: false, modulePreload: false, reportCompressedSize: false },
  };
}
