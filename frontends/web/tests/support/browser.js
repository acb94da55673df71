// A real Chromium or Firefox, and a visitor with a browser of their own.

/** @import { Browser, BrowserContextOptions, Page } from 'playwright-core' */

import { execFileSync } from 'node:child_process';
import axe from 'axe-core';
import { chromium, firefox } from 'playwright-core';

/** @type {BrowserContextOptions} */
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** @type {BrowserContextOptions} */
export const DESKTOP = { viewport: { width: 1440, height: 900 } };

/** Only a hung page takes so many milliseconds. No test depends on speed. */
export const PATIENCE = Number(process.env.PATIENCE ?? 240_000);

/** Whether BROWSER asks for Firefox. */
export const IS_FIREFOX = process.env.BROWSER === 'firefox';

/** @param {string} program */
const onPath = (program) => execFileSync('which', [program], { encoding: 'utf8' }).trim();

/** The one on the path, unless CHROMIUM or FIREFOX names another. */
export function launch() {
  if (IS_FIREFOX)
    return firefox.launch({
      channel: 'moz-firefox',
      // It takes this wish from no test, but only from its own settings.
      firefoxUserPrefs: { 'ui.prefersReducedMotion': 1 },
      executablePath: process.env.FIREFOX ?? onPath('firefox-esr'),
    });
  const executablePath = process.env.CHROMIUM ?? onPath('chromium');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/**
 * Opens an address with an empty store, and notes each error that the console shows.
 * @param {Browser} browser
 * @param {string} url
 * @param {BrowserContextOptions} device
 */
export async function visit(browser, url, device = DESKTOP) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...device });
  context.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const errors = [];
  context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  context.on('weberror', (error) => errors.push(String(error.error().stack)));
  const page = await context.newPage();
  await page.goto(url);
  await page.locator('main:not(.splash)').waitFor();
  return { page, context, errors };
}

/**
 * What axe-core finds serious, or worse, in what is on the screen.
 * @param {Page} page
 */
export async function barriers(page) {
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate('axe.run()');
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  return serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`);
}
