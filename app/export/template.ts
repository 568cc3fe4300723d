import { OFFLINE_PAGE } from '../../src/core/api';

/** The page that an export is made from. The offline page has `template.offline.ts` in this module's place. */
export async function exportTemplate(): Promise<string> {
  const response = await fetch(OFFLINE_PAGE);
  const page = response.ok ? await response.text() : '';
  // Some servers, the development server among them, answer for a missing file with the start page.
  if (!page.includes('connect-src data:')) {
    throw new Error(`This copy of Planwalk lacks ${OFFLINE_PAGE}, which \`npm run build\` puts beside index.html.`);
  }
  return page;
}
