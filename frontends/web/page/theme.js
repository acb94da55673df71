// Light or dark: as it has been chosen, or else as the device has it.

const device = matchMedia('(prefers-color-scheme: dark)');
let chosen = '';

/** @param {string} theme */
export function showTheme(theme = chosen) {
  chosen = theme;
  const isDark = theme === 'dark' || (theme !== 'light' && device.matches);
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  const paper = getComputedStyle(document.documentElement).getPropertyValue('--paper');
  document.querySelector('meta[name=theme-color]')?.setAttribute('content', paper);
}

device.addEventListener('change', () => showTheme());
showTheme();
