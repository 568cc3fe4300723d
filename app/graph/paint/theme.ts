import { remember } from '../../../src/core/api';

const TOKENS = {
  font: '--font',
  canvas: '--canvas',
  surface: '--surface',
  sunken: '--sunken',
  line: '--line',
  lineStrong: '--line-strong',
  text: '--text',
  muted: '--muted',
  select: '--select',
  difference: '--difference',
  differenceWash: '--difference-wash',
  create: '--create',
  delete: '--delete',
  update: '--update',
  read: '--read',
  warningWash: '--warning-wash',
  dangerWash: '--danger-wash',
};

export type Theme = Record<keyof typeof TOKENS, string>;

const DARK = matchMedia('(prefers-color-scheme: dark)');
const themes = new Map<boolean, Theme>();

/** Remembered, because asking for a style makes the browser work out all that has changed. */
export function readTheme(): Theme {
  return remember(themes, DARK.matches, () => {
    const style = getComputedStyle(document.documentElement);
    const values = Object.entries(TOKENS).map(([name, token]) => [name, style.getPropertyValue(token).trim()]);
    return Object.fromEntries(values) as Theme;
  });
}

/** Returns the way to stop watching. */
export function watchTheme(onChange: () => void): () => void {
  DARK.addEventListener('change', onChange);
  return () => DARK.removeEventListener('change', onChange);
}
