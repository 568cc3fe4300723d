import { remember } from '../../../src/core/api';

const TOKENS = {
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

export type Theme = Record<keyof typeof TOKENS | 'font', string>;

const DARK = matchMedia('(prefers-color-scheme: dark)');
const themes = new Map<boolean, Theme>();

/** Remembered, because asking for a style makes the browser work out all that has changed. */
export function readTheme(isDark = DARK.matches): Theme {
  return remember(themes, isDark, () => {
    // A token resolves to one of its two colours only where it is used.
    const probe = document.body.appendChild(document.createElement('span'));
    probe.dataset.scheme = isDark ? 'dark' : 'light';
    // A high-contrast setting would make them all one colour.
    probe.style.setProperty('forced-color-adjust', 'none');
    const colours = Object.entries(TOKENS).map(([name, token]) => {
      probe.style.color = `var(${token})`;
      return [name, getComputedStyle(probe).color];
    });
    probe.remove();
    return { ...Object.fromEntries(colours), font: getComputedStyle(document.body).fontFamily } as Theme;
  });
}

/** Returns the way to stop watching. */
export function watchTheme(onChange: () => void): () => void {
  DARK.addEventListener('change', onChange);
  return () => DARK.removeEventListener('change', onChange);
}
