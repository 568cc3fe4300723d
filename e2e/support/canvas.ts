import type { Locator, Page } from '@playwright/test';
import { openFixture } from './page';

/** A text on a graph, in the pane's own pixels. */
interface Lettered {
  text: string;
  pixels: number;
  colour: string;
  x: number;
  y: number;
  right: number;
}

type Canvas = HTMLCanvasElement & { lettered?: Lettered[] };

function keepLettering(): void {
  const { prototype } = CanvasRenderingContext2D;
  const { fillText, reset } = prototype;
  prototype.reset = function () {
    (this.canvas as Canvas).lettered = [];
    reset.call(this);
  };
  prototype.fillText = function (text, x, y) {
    const canvas: Canvas = this.canvas;
    const matrix = this.getTransform();
    const { width } = this.measureText(text);
    const start = matrix.transformPoint({ x: this.textAlign === 'end' ? x - width : x, y });
    const pixels = parseFloat(/[\d.]+px/.exec(this.font)?.[0] ?? '') * matrix.a;
    // A node that is painted again writes over what stood in its place.
    const others = (canvas.lettered ?? []).filter((other) => other.x !== start.x || other.y !== start.y);
    const place = { x: start.x, y: start.y, right: start.x + width * matrix.a };
    canvas.lettered = [...others, { text, pixels, colour: this.fillStyle as string, ...place }];
    fillText.call(this, text, x, y);
  };
}

/** Opens a recording, waits for its graphs, and keeps what they write. */
export async function open(page: Page, folder: string, files?: string[]): Promise<void> {
  await page.addInitScript(keepLettering);
  await openFixture(page, folder, files);
  await page.waitForFunction(() => performance.getEntriesByName('planwalk:drawn').length > 0);
}

export function graph(page: Page, side = 'opentofu'): Locator {
  return page.getByTestId(`graph-${side}`);
}

export function lettering(page: Page, side = 'opentofu'): Promise<Lettered[]> {
  return graph(page, side)
    .locator('.graph-overlay')
    .evaluate((canvas: Canvas) => canvas.lettered ?? []);
}

export async function words(page: Page, side = 'opentofu'): Promise<string[]> {
  return (await lettering(page, side)).map(({ text }) => text);
}

export async function placeOf(page: Page, label: string, side = 'opentofu'): Promise<Lettered | undefined> {
  return (await lettering(page, side)).find(({ text }) => text === label);
}

export function button(page: Page, name: string): Locator {
  return page.getByRole('button', { name, exact: true });
}
