// The static site: offline, updated, and busy.

/** @import { Page } from 'playwright-core' */

import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launch, visit } from './support/browser.js';
import { hostSite, newFolder, SITE } from './support/hosts.js';
import { byPointer, openFile, playOn, prefer, press, reach, savedGame } from './support/player.js';

const AGAINST_CASUAL = ['--seed', '5', '--seat', 'human:Ann', '--seat', 'casual'];

const browser = await launch();
after(() => browser.close());

/** @type {(page: Page, url: string, rules: string[], turns?: number) => Promise<void>} */
async function playSome(page, url, rules, turns = 8) {
  await page.goto(`${url}#/`);
  await page.locator('.cards').waitFor();
  await openFile(page, savedGame([...rules, ...AGAINST_CASUAL]));
  await playOn(page, byPointer, turns);
}

/** @type {(page: Page, holds: () => Promise<boolean>) => Promise<void>} */
async function until(page, holds) {
  while (!(await page.evaluate(holds))) await page.waitForTimeout(20);
}

test('weights are fetched as they are needed, and what has played plays offline after an update', async () => {
  const games = [['senet:ankh'], ['ur'], ['ludo', '--set', 'players=2'], ['snakes']];
  const folder = newFolder();
  cpSync(SITE, folder, { recursive: true });
  const host = await hostSite(folder);
  const { page, context, errors } = await visit(browser, host.url);
  const weights = () => [...host.fetched].filter((name) => name.startsWith('weights/'));
  const updated = await context.newPage();
  try {
    await page.evaluate(() => navigator.serviceWorker.ready);
    assert.deepEqual(weights(), []);
    await prefer(page, 'Speed', 'Instant');
    for (const rules of games) await playSome(page, host.url, rules);
    assert.ok(weights().length <= games.length, String(weights()));

    const contents = join(folder, 'contents.js');
    writeFileSync(contents, readFileSync(contents, 'utf8').replace(/version = '\d+'/, "version = 'next'"));
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await until(page, async () => (await navigator.serviceWorker.ready).waiting !== null);
  } finally {
    await host.stop();
  }
  // The new version takes over once no page has the old one.
  await page.close();
  do {
    await updated.goto('about:blank');
    await updated.waitForTimeout(300);
    await updated.goto(host.url);
  } while (String(await updated.evaluate(() => caches.keys())) !== 'raceboard-next');
  for (const rules of games) await playSome(updated, host.url, rules, 16);
  await context.close();
  assert.deepEqual(errors, []);
});

test('on the home screen of an iPhone it fetches all weights', async () => {
  const host = await hostSite();
  const { page, context } = await visit(browser, host.url);
  await context.addInitScript(() => Object.assign(navigator, { standalone: true }));
  await page.reload();
  const all = readdirSync(join(SITE, 'weights'));
  while (!all.every((name) => host.fetched.has(`weights/${name}`))) await page.waitForTimeout(20);
  assert.ok(all.length > 30);
  await Promise.all([context.close(), host.stop()]);
});

test('learning blocks nothing, and stops when its game is left', async () => {
  const host = await hostSite();
  const { page, context, errors } = await visit(browser, host.url);
  await prefer(page, 'Speed', 'Instant');
  await openFile(
    page,
    savedGame(['senet', '--set', 'rows=10', '--seed', '1', '--seat', 'human', '--seat', 'human']),
  );
  await reach(page, 'Choosing');
  await press(page, 'Hint');
  await page.locator('progress').waitFor();
  await page.getByRole('link', { name: 'All games' }).click();
  await press(page, 'Play Ur');
  await playOn(page, byPointer, 6);
  await Promise.all([context.close(), host.stop()]);
  assert.deepEqual(errors, []);
});
