/** Measures the built page in a real browser, in turn with the peer. */
import { chromium, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { preview } from 'vite';
import playwright from '../../playwright.config';
import { median, ratio, type Figure } from './figures';
import { buildPeerReport, timePeer } from './peer';
import { timePlayground } from './playground';
import type { Setup } from './setup';
import { visit, type Visit } from './visit';

export async function measurePage({ plans, folder, site, runs }: Setup): Promise<Figure[]> {
  const server = await preview({ build: { outDir: site }, preview: { port: 0 }, logLevel: 'error' });
  const browser = await chromium.launch(playwright.use?.launchOptions);
  const inNewPage = async <T>(measure: (page: Page) => Promise<T>): Promise<T> => {
    const page = await browser.newPage({ viewport: playwright.use?.viewport, bypassCSP: true });
    return measure(page).finally(() => page.close());
  };
  try {
    const address = server.resolvedUrls?.local[0] ?? '';
    const figures = [startPageSize(site), await inNewPage((page) => timePlayground(page, address))];
    for (const [size, { title, file }] of plans.entries()) {
      const report = buildPeerReport(folder, file);
      const visits: Visit[] = [];
      const peer: number[] = [];
      while (visits.length < runs) {
        visits.push(await inNewPage((page) => visit(page, address, file)));
        peer.push(await inNewPage((page) => timePeer(page, report)));
      }
      figures.push(...figuresOf(title, size > 0, visits, median(peer)));
    }
    return figures;
  } finally {
    await browser.close();
    await server.close();
  }
}

function figuresOf(title: string, isTenfold: boolean, visits: Visit[], peer: number): Figure[] {
  const typical = (name: keyof Visit): number => median(visits.map((one) => one[name]));
  const frames = (measure: string, name: keyof Visit): Figure => ({
    measure: `${measure}, ${title}`,
    detail: '',
    value: typical(name),
    unit: ' fps',
    target: 50,
    atLeast: true,
  });
  const always = [
    ratio(`Page against terraform-visual, ${title}`, typical('load'), peer, 'ms', isTenfold ? 0.5 : 0.75),
    frames('Playback', 'playback'),
    frames('Scrubbing', 'scrubbing'),
  ];
  if (isTenfold) {
    return [
      ...always,
      {
        measure: `Longest main-thread task, ${title}`,
        detail: '',
        value: typical('longestTask'),
        unit: ' ms',
        target: 100,
      },
    ];
  }
  return [
    ...always,
    ratio(`Flipping a guess against the first load, ${title}`, typical('flip'), typical('load'), 'ms', 0.2),
    ratio(`An experiment against the first load, ${title}`, typical('experiment'), typical('load'), 'ms', 0.2),
  ];
}

/** The scripts that the document itself names. All else loads once the start page is showing. */
function startPageSize(site: string): Figure {
  const scripts = Array.from(
    readFileSync(join(site, 'index.html'), 'utf8').matchAll(/(?:src|href)="([^"]+\.js)"/g),
    ([, path = '']) => path,
  );
  const bytes = scripts.reduce((sum, path) => sum + gzipSync(readFileSync(join(site, path))).length, 0);
  return {
    measure: 'JavaScript for the start page, gzipped',
    detail: `${scripts.length} files`,
    value: bytes / 1000,
    unit: ' kB',
    target: 150,
  };
}
