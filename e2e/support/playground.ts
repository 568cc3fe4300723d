import type { Locator, Page } from '@playwright/test';

export function editor(page: Page): Locator {
  return page.getByRole('textbox', { name: 'The configuration as edited' });
}

/** Types over the line that holds `old`, and leaves the cursor at its end. */
export async function replaceLine(page: Page, old: string, typed: string): Promise<void> {
  await editor(page).locator('.cm-line', { hasText: old }).click();
  await page.keyboard.press('End');
  await page.keyboard.press('Shift+Home');
  await page.keyboard.type(typed);
}
