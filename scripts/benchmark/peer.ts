/** The viewer that the page is measured against. It draws a tree, with no edges and no analysis. */
import type { Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const PEER = '@terraform-visual/cli@0.2.1';

/** Builds its report of a plan, which is not timed, and gives the report's address. */
export function buildPeerReport(folder: string, plan: string): string {
  const prefix = join(folder, 'peer');
  const program = join(prefix, 'node_modules/.bin/terraform-visual');
  if (!existsSync(program)) execFileSync('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--silent', PEER]);
  const out = `${plan}.report`;
  mkdirSync(out, { recursive: true });
  execFileSync(program, ['--plan', plan, '--out', out], { cwd: '/' });
  return pathToFileURL(join(out, 'terraform-visual-report/index.html')).href;
}

/** Milliseconds from the start of navigation to the frame after it first paints a label. */
export async function timePeer(page: Page, report: string): Promise<number> {
  // It asks for a web font, which must neither leave this machine nor count against it.
  await page.route(/^https?:/, (route) => route.abort());
  await page.addInitScript(`
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...words) {
      CanvasRenderingContext2D.prototype.fillText = fillText;
      requestAnimationFrame(() => performance.mark('drawn'));
      fillText.apply(this, words);
    };
  `);
  await page.goto(report, { waitUntil: 'commit' });
  const drawn = await page.waitForFunction('performance.getEntriesByName("drawn")[0]?.startTime', null, {
    polling: 200,
    timeout: 120_000,
  });
  return (await drawn.jsonValue()) as number;
}
