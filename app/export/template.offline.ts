import { DATA_ELEMENT_ID } from '../../src/core/api';

// A page on disk may not read its own file, so it is copied as it loads, before anything is drawn in it.
const pristine = document.documentElement.cloneNode(true) as HTMLElement;
pristine.querySelector(`#${DATA_ELEMENT_ID}`)?.remove();

export async function exportTemplate(): Promise<string> {
  return `<!doctype html>\n${pristine.outerHTML}\n`;
}
