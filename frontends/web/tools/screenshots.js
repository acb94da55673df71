// Takes real screenshots: `node tools/screenshots.js FOLDER` the README's, and with `all` every game on every screen.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { DESKTOP, launch, PHONE, visit } from '../tests/support/browser.js';
import { begin, draw } from '../tests/support/designer.js';
import { serve } from '../tests/support/hosts.js';
import { byPointer, openFile, playOn, prefer, savedGame } from '../tests/support/player.js';

const GAMES = ['senet', 'oops', 'ur', 'backgammon', 'ludo', 'pachisi', 'yut', 'snakes', 'aseb'];
/** Games for four, whose other two seats must be named too. */
const FOR_FOUR = ['oops', 'ludo', 'pachisi'];

const [folder, ...wanted] = process.argv.slice(2);
const [host, browser] = await Promise.all([serve(), launch()]);
mkdirSync(folder, { recursive: true });

/**
 * A game some way in, with a move to choose.
 * @param {string} game
 * @param {import('playwright-core').BrowserContextOptions} device
 */
async function midGame(game, device) {
  const { page } = await visit(browser, host.url, device);
  await prefer(page, 'Speed', 'Instant');
  await prefer(page, 'Tips', 'Off');
  const seats = ['human:Ann', ...Array(FOR_FOUR.includes(game) ? 3 : 1).fill('casual')];
  await openFile(page, savedGame([game, '--seed', '7', ...seats.flatMap((seat) => ['--seat', seat])]));
  await playOn(page, byPointer, (game === 'yut' ? 5 : game === 'backgammon' ? 6 : 16) * seats.length);
  return page;
}

/**
 * Some games on small phones, side by side in one picture.
 * @param {string[]} games
 */
async function phones(games) {
  const viewport = { width: 360, height: 640 };
  const pictures = [];
  for (const game of games) {
    const page = await midGame(game, { ...PHONE, viewport });
    pictures.push(`<img src="data:image/png;base64,${(await page.screenshot()).toString('base64')}">`);
  }
  const sheet = await browser.newPage({ viewport: { ...viewport, width: 376 * games.length - 16 } });
  await sheet.setContent(`<body style="margin: 0; display: flex; gap: 16px">${pictures.join('')}`);
  await sheet.screenshot({ path: join(folder, 'phone.png'), omitBackground: true });
}

/** A track that has been led on, with a ladder, a snake and some stamps. */
async function workshop() {
  const { page } = await visit(browser, host.url, { viewport: { width: 1200, height: 780 } });
  await begin(page, 'Track');
  await draw(page, 'Route', 'home', [0, -1], [-4, 0]);
  await page.locator('.cell[data-name="21"]').waitFor();
  await draw(page, 'Ladder or snake', '3', [0, -2]);
  await draw(page, 'Ladder or snake', '20', [1, 2]);
  await draw(page, 'Safe', '5');
  await draw(page, 'Go again', '10');
  await page.locator('.cell.tinted').nth(1).waitFor();
  await page.screenshot({ path: join(folder, 'workshop.png') });
}

try {
  if (wanted.length === 0) {
    await workshop();
    const page = await midGame('senet', { ...DESKTOP, colorScheme: 'dark' });
    await page.screenshot({ path: join(folder, 'page.png') });
    await phones(['oops', 'senet', 'backgammon']);
  }
  for (const game of wanted.includes('all') ? GAMES : wanted) {
    for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
      const page = await midGame(game, device);
      for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: join(folder, `${game}-${name}-${colorScheme}.png`) });
      }
      await page.context().close();
    }
  }
} finally {
  await Promise.all([browser.close(), host.stop()]);
}
