/** Times how soon the panes follow an edit in the playground. */
import type { Page } from '@playwright/test';
import { packVersions } from '../../app/playground/link';
import { median, type Figure } from './figures';

const SERVERS = 9;
const EDITS = 15;

/** Twenty resources. A new range on the last line replaces them all. */
const SOURCE = `resource "aws_vpc" "main" { cidr_block = local.range }
resource "aws_subnet" "app" {
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet(local.range, 4, 1)
}
${Array.from(
  { length: SERVERS },
  (_, index) => `resource "aws_instance" "web${index}" {
  ami           = "ami-0aaa1111"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.app.id
}
resource "aws_ebs_volume" "data${index}" {
  availability_zone = aws_instance.web${index}.availability_zone
  size              = 100
}`,
).join('\n')}
locals { range = "10.0.0.0/16" }`;

/** From the key to the frame after a pane has told of the new run. */
const NEXT_EDIT = `window.followed = new Promise((resolve) => {
  let start;
  addEventListener('keydown', ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
  const observer = new MutationObserver(() => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  const changes = { characterData: true, childList: true, subtree: true };
  observer.observe(document.querySelector('[data-testid=order-opentofu]'), changes);
}), undefined`;

export async function timePlayground(page: Page, address: string): Promise<Figure> {
  await page.goto(`${address}#playground=hcl.${packVersions({ before: SOURCE, after: SOURCE })}`);
  await page.getByRole('textbox', { name: 'The configuration as edited' }).press('ControlOrMeta+End');
  for (const _ of '.0.0/16" }') await page.keyboard.press('ArrowLeft');
  const times: number[] = [];
  while (times.length < EDITS) {
    await page.waitForTimeout(700);
    await page.keyboard.press('Shift+ArrowLeft');
    await page.evaluate(NEXT_EDIT);
    await page.keyboard.press(times.length % 2 ? '0' : '1');
    const time = await page.evaluate<number>('window.followed');
    times.push(time);
  }
  return {
    measure: 'From a key in the playground to the panes, 20 resources',
    detail: `slowest of ${EDITS}: ${Math.round(Math.max(...times))} ms`,
    value: median(times),
    unit: ' ms',
    target: 200,
  };
}
