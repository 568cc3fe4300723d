import type { SavedDocument } from '../documents';
import type { TextFile } from '../reader';

/** The whole app in one file, beside the site's `index.html`. An export is this page with a data element. */
export const OFFLINE_PAGE = 'planwalk.html';

/** The element that carries an export's data. Its type is one that no browser executes. */
export const DATA_ELEMENT_ID = 'planwalk-data';

const OPENING = `<script type="application/gzip" id="${DATA_ELEMENT_ID}" data-format="`;
// Built in two halves, because this code is itself inlined in a script element.
const CLOSING = ['</', 'script>'].join('');

export interface DataElement {
  version: number;
  /** Null when the file ends before the element does. */
  base64: string | null;
}

export function writeDataElement(version: number, base64: string): string {
  return `${OPENING}${version}">${base64}${CLOSING}`;
}

/** Finds the data in an export as text, so that nothing in the file is parsed as HTML or run. */
export function findDataElement(html: string): DataElement | null {
  const start = html.lastIndexOf(OPENING);
  if (start < 0) return null;
  const rest = html.slice(start + OPENING.length);
  const [header, version] = /^(\d{1,9})">/.exec(rest) ?? [];
  if (header === undefined) return null;
  const end = rest.indexOf(CLOSING);
  return { version: Number(version), base64: end < 0 ? null : rest.slice(header.length, end) };
}

/** The element that carries the offline page's examples and lessons: base64, by path. */
export const PUBLIC_FILES_ID = 'planwalk-public-files';

// The brace keeps this from matching its own text, which is in the page too.
const PUBLIC_FILES = new RegExp(`<script type="application/json" id="${PUBLIC_FILES_ID}">\\{[^<]*${CLOSING}`);

export function writePublicFiles(files: Record<string, string>): string {
  return `<script type="application/json" id="${PUBLIC_FILES_ID}">${JSON.stringify(files)}${CLOSING}`;
}

export function appendToBody(page: string, html: string): string {
  const end = page.lastIndexOf('</body>');
  if (end < 0) throw new Error('The offline page is incomplete.');
  return page.slice(0, end) + html + page.slice(end);
}

/** Makes an export out of the offline page. The examples and lessons are other plans, unmasked, so they stay behind. */
export function withDataElement(page: string, element: string): string {
  return appendToBody(page.replace(PUBLIC_FILES, ''), element);
}

/** The data comes last, so it is the first thing that a cut loses. */
export function isExportWithoutData(text: string): boolean {
  return /^\s*<!doctype html/i.test(text) && /<title>Planwalk\b/.test(text) && !/<\/html>\s*$/.test(text.slice(-100));
}

export function readExport({ name, text }: TextFile): SavedDocument | null {
  const element = /^\s*</.test(text) ? findDataElement(text) : null;
  return element && { kind: 'saved', name, ...element };
}
