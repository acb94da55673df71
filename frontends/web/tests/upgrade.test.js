// What the page and the server of release 0.2 left behind opens in today's.

/** @import { Page } from 'playwright-core' */

import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { launch, visit } from './support/browser.js';
import { newFolder, serve } from './support/hosts.js';
import { byButtons, playOn, reach, step, store } from './support/player.js';

/** A browser's store, and the files of a server that was killed in the middle of its room's game. */
const LEFT = new URL('../../../tests/fixtures/0.2-browser/', import.meta.url);

const home = newFolder();
cpSync(LEFT, home, { recursive: true });
const [browser, host] = await Promise.all([launch(), serve(['--expire-after', '99years'], '0', home)]);
after(() => Promise.all([browser.close(), host.stop()]));

const boardOf = async (/** @type {Page} */ page) =>
  (await page.locator('.stage .board').getAttribute('aria-label')) ?? '';

test('the saves, the game file, the history, the puzzles and the seat of a browser all come back', async () => {
  const { page, context, errors } = await visit(browser, host.url);
  await store(page, JSON.parse(readFileSync(new URL('store.json', LEFT), 'utf8')));
  await page.reload();
  await page.getByRole('button', { name: 'Play Game of the Goose' }).waitFor();

  await page.getByRole('link', { name: 'Continue' }).click();
  await reach(page, 'Choosing');
  assert.match(await boardOf(page), /one on 12, one on 10, one on 9, one on 8 and one on 4/);
  assert.match(await page.locator('.table').innerText(), /threw 2/);
  await playOn(page, byButtons, 18);

  for (const [route, words] of Object.entries({
    saved: 'Ur, Finkel: Ann, Lapis. Lapis wins.',
    history: 'Ann at Ur',
    practice: 'Ann went wrong here in a game.',
  })) {
    await page.goto(`${host.url}#/${route}`);
    await page.locator('main').getByText(words).first().waitFor();
  }

  await page.goto(`${host.url}#/`);
  await page.getByRole('link', { name: 'Back to the room' }).click();
  await reach(page, 'Choosing');
  assert.match(await boardOf(page), /You have 5 on 6, 3 on 8, 6 on 13 and 1 in Bar/);
  assert.match(await page.locator('.table').innerText(), /threw 5-4/);
  while ((await page.locator('.answer').count()) > 0) await step(page, () => byButtons(page));
  await page.locator('main[data-turn="7"]').waitFor();
  await context.close();
  assert.deepEqual(errors, []);
});
