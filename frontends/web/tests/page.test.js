// The page in both of its forms, as one person at one device uses it.

/** @import { Page } from 'playwright-core' */

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { barriers, DESKTOP, IS_FIREFOX, launch, PHONE, visit } from './support/browser.js';
import { hostSite, newFolder, PROGRAM, serve } from './support/hosts.js';
import { lineTo } from './support/line.js';
import {
  byKeyboard,
  byPointer,
  downloaded,
  enter,
  hoard,
  longSave,
  openFile,
  playOn,
  prefer,
  press,
  reach,
  savedGame,
  spot,
  step,
  touch,
  untilChoosing,
} from './support/player.js';

const AGAINST_CASUAL = ['--seat', 'human:Ann', '--seat', 'casual'];
const SENET = ['senet:ankh', '--seed', '5', ...AGAINST_CASUAL];
const AGAINST_RANDOM = ['--seat', 'human:Ann', '--seat', 'random'];
const SHORT_SENET = ['senet:ankh', '--set', 'pawns=2', '--seed', '5', ...AGAINST_RANDOM];
/** It opens with a 7 that can be split. */
const OOPS = [
  'oops:quick',
  '--set',
  'players=2',
  '--set',
  'pawns=2',
  '--position',
  '8,22/40,52 0',
  '--seed',
  '4',
  ...AGAINST_RANDOM,
];
const SMALL_UR = ['ur', '--set', 'pawns=3', '--seed', '3', ...AGAINST_CASUAL];
const MARKUP = '<img src=x><b>&amp;';

const browser = await launch();
const hosts = { 'the served page': await serve(), 'the static site': await hostSite() };
after(() => Promise.all([browser.close(), ...Object.values(hosts).map((host) => host.stop())]));

/** All that a player could tell two moments apart by. */
const tableOf = async (/** @type {Page} */ page) => [
  await page.locator('.stage .board').getAttribute('aria-label'),
  await page.locator('.table').innerText(),
  await page.locator('.log ol').innerText(),
];

/** @type {(name: string, text: string) => string} */
function written(name, text) {
  const file = join(newFolder(), name);
  writeFileSync(file, text);
  return file;
}

for (const [form, { url }] of Object.entries(hosts)) {
  /**
   * A test with a browser of its own, whose console must stay clean.
   * @param {string} title
   * @param {(page: Page) => Promise<void>} body
   */
  const it = (title, body, device = DESKTOP, options = {}) =>
    test(title, options, async () => {
      const { page, context, errors } = await visit(browser, url, device);
      await body(page).finally(() => context.close());
      assert.deepEqual(errors, []);
    });

  /** @type {(page: Page, game: string[]) => Promise<void>} */
  const begin = async (page, game) => {
    await prefer(page, 'Speed', 'Instant');
    await openFile(page, savedGame(game));
    await reach(page, 'Choosing');
  };

  describe(form, () => {
    for (const [way, answer] of Object.entries({ pointer: byPointer, keyboard: byKeyboard })) {
      for (const game of [SHORT_SENET, OOPS]) {
        it(`plays a whole game of ${game[0]} by ${way}`, async (page) => {
          await begin(page, game);
          if (answer === byKeyboard) await page.keyboard.press('ArrowDown');
          const asked = await playOn(page, answer);
          assert.match(await page.locator('.plaque').innerText(), /wins?!/);
          assert.match(await page.locator('.said').innerText(), /You win|wins/);
          assert.equal(asked.has('The rest is forced'), game === OOPS, 'a 7 is split');
        });
      }
    }

    it(
      'moves a pawn within two taps',
      async (page) => {
        await page.getByRole('button', { name: 'Play Senet' }).click();
        await page.locator('.halo').waitFor();
        const before = await page.locator('main').getAttribute('data-turn');
        await touch(page, await spot(page, '.target'));
        await page.locator(`main:not([data-turn="${before}"])`).waitFor();
        await page
          .locator('.said p', { hasText: /You moved from 10/ })
          .first()
          .waitFor({ state: 'attached' });
      },
      { ...PHONE, reducedMotion: 'no-preference' },
    );

    it('begins a game by keyboard alone', async (page) => {
      while (!(await page.getByRole('button', { name: 'Play Senet' }).and(page.locator(':focus')).count()))
        await page.keyboard.press('Tab');
      await page.keyboard.press('Enter');
      await page.locator('.answer:focus').waitFor();
      assert.match(page.url(), /#\/game\/senet-/);
    });

    it('drags a pawn, takes it back, and says why another cannot move', async (page) => {
      await begin(page, SENET);
      const before = await tableOf(page);
      await page.locator('.stage .pawn[data-place="1"]').click();
      assert.match(await page.locator('.notice').innerText(), /2 cannot move/);
      await playOn(page, byPointer, 6);
      const choice = await tableOf(page);
      await page.mouse.move(...(await spot(page, '.halo')));
      await page.mouse.down();
      await page.mouse.move(700, 200, { steps: 3 });
      await page.mouse.move(...(await spot(page, '.target')));
      await step(page, () => page.mouse.up());
      await untilChoosing(page);
      assert.notDeepEqual(await tableOf(page), choice);
      await step(page, () => press(page, 'Undo'));
      assert.deepEqual(await tableOf(page), choice);
      assert.notDeepEqual(choice, before);
    });

    it('loses nothing to a reload in mid-turn, or to the back button', async (page) => {
      await begin(page, OOPS);
      let whole = await tableOf(page);
      while ((await page.locator('s.chit').count()) === 0) {
        whole = await tableOf(page);
        await step(page, () => byPointer(page));
        await reach(page, 'Choosing', 'Revealing');
      }
      await page.reload();
      await reach(page, 'Choosing');
      assert.deepEqual(await tableOf(page), whole);
      await page.evaluate(() => history.back());
      await page.getByRole('link', { name: 'Continue' }).click();
      await reach(page, 'Choosing');
      assert.deepEqual(await tableOf(page), whole);
    });

    it('keeps a name full of markup as text, and plays by house rules', async (page) => {
      await page.getByRole('link', { name: 'Players and rules of Ur' }).click();
      await enter(page, 'Name of player 1', MARKUP);
      await page.getByLabel('Who is player 2').selectOption('human');
      await press(page, 'Fewer pawns');
      await page.locator('output', { hasText: '6' }).waitFor();
      await press(page, 'Start');
      await untilChoosing(page);
      assert.equal(await page.locator('.player b').first().innerText(), MARKUP);
      assert.match(await page.locator('.players').innerText(), /0\/6 home/);
      await page.reload();
      await reach(page, 'Choosing');
      assert.equal(await page.locator('.player b').first().innerText(), MARKUP);
      assert.equal(await page.locator('img').count(), 0);
    });

    for (const [look, device] of Object.entries({
      'a light phone': PHONE,
      'a dark desktop': { ...DESKTOP, colorScheme: /** @type {const} */ ('dark') },
    })) {
      it(
        `has no barrier on any screen of ${look}`,
        async (page) => {
          const check = async (/** @type {string} */ selector) => {
            await page.locator(selector).first().waitFor();
            assert.deepEqual(await barriers(page), [], selector);
            assert.ok(
              await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
              selector,
            );
          };
          const go = (/** @type {string} */ route) => page.goto(`${url}#/${route}`);
          await check('.cards');
          await go('new/oops:classic');
          await page.getByText('House rules').click();
          await check('.set-up');
          await go('');
          await begin(page, SMALL_UR);
          await playOn(page, byPointer, 9);
          await check('.game');
          if (device === PHONE) await press(page, 'More');
          await press(page, 'Rules');
          await check('dialog');
          await press(page, 'Close');
          await press(page, 'Hint');
          await check('.hint');
          await press(page, 'Back');
          await press(page, 'More');
          await press(page, 'Tree');
          await page.locator('.node[aria-expanded=false]').first().click();
          await check('.node[aria-expanded=true] ~ .node[aria-expanded=true]');
          await press(page, 'Back');
          await playOn(page, byPointer);
          await press(page, 'Review');
          await check('.review .line');
          await go('history');
          await check('.scores');
          await go('saved');
          await check('.saved');
          await go('practice');
          await reach(page, 'Choosing');
          await check('.game');
          await go('editor/ur:finkel');
          await check('.question');
        },
        device,
      );
    }

    it('has the tutor ask before a blunder', async (page) => {
      await prefer(page, 'Tutor', 'On');
      await prefer(page, 'Speed', 'Instant');
      await openFile(page, savedGame(SMALL_UR));
      const anyway = page.getByRole('button', { name: 'Play it anyway' });
      while ((await anyway.count()) === 0) {
        await step(page, () => page.locator('.answer').first().click());
        await page.locator('.answer').first().waitFor();
      }
      assert.match(await page.locator('.prompt').innerText(), /points/);
    });

    it('hands a game to the terminal', async (page) => {
      await begin(page, SENET);
      await playOn(page, byPointer, 10);
      const drawn = /threw (\d)/.exec(await page.locator('.table').innerText())?.[0];
      await press(page, 'More');
      const file = written('game.json', await downloaded(page, () => press(page, 'Download the game')));
      const env = { ...process.env, RACEBOARD_HOME: newFolder() };
      const shown = execFileSync(PROGRAM, ['resume', file], {
        input: '',
        env,
        encoding: 'utf8',
        stdio: 'pipe',
      });
      assert.ok(shown.includes(`Ann ${drawn}`), shown);
    });

    it('plays a game file that is dropped on it, and keeps it', async (page) => {
      const text = readFileSync(
        new URL('../../../games/described/examples/goose.json', import.meta.url),
        'utf8',
      );
      await page.evaluate((text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([`\ufeff${text.replaceAll('\n', '\r\n')}`], 'Goose.JSON'));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      }, text);
      await press(page, 'Start');
      await reach(page, 'Choosing');
      await step(page, () => byPointer(page));
      await page.goto(url);
      await page.getByRole('button', { name: 'Play Game of the Goose' }).waitFor();
    });

    it('asks the browser to keep the store once there is a game to lose', async (page) => {
      const asked = await page.evaluateHandle(() => {
        const asked = { times: 0 };
        navigator.storage.persist = async () => ++asked.times > 0;
        return asked;
      });
      await begin(page, SENET);
      await playOn(page, byPointer, 6);
      assert.deepEqual(await asked.jsonValue(), { times: 1 });
    });

    it(
      'keeps every control clear of the notch of a phone on its side',
      async (page) => {
        const insets = { left: 47, right: 47, bottom: 21 };
        const session = await page.context().newCDPSession(page);
        await session.send('Emulation.setSafeAreaInsetsOverride', { insets });
        const hidden = () =>
          page.locator('button, a, select').evaluateAll(
            (controls, { left, right }) =>
              controls
                .filter((control) => control.checkVisibility())
                .map((control) => control.getBoundingClientRect())
                .filter((box) => box.left < left || box.right > innerWidth - right).length,
            insets,
          );
        assert.equal(await hidden(), 0);
        await begin(page, SENET);
        assert.equal(await hidden(), 0);
      },
      { ...PHONE, viewport: { width: 844, height: 390 } },
      { skip: IS_FIREFOX && 'only Chromium can be given a notch' },
    );

    it('names what is wrong with a file, and goes on', async (page) => {
      const save = readFileSync(savedGame(SENET), 'utf8');
      const damaged = {
        'cut.json': [save.slice(0, 90), /cut\.json.*line/],
        'game.json': ['{"version": 1, "game": "Mine", "bord": []}', /bord/],
        'empty.json': ['', /empty\.json/],
      };
      for (const [name, [text, cause]] of Object.entries(damaged)) {
        await openFile(page, written(name, String(text)));
        await page.locator('.notice', { hasText: cause }).waitFor();
      }
      assert.equal(await page.locator('.card').count(), 11);
    });

    it('says when the store is full, and stores everything once there is room', async (page) => {
      await begin(page, SENET);
      const put = await page.evaluateHandle(() => {
        const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = () => {
          throw new DOMException('full', 'QuotaExceededError');
        };
        return put;
      });
      await playOn(page, byPointer, 6);
      assert.match(await page.getByRole('alert').innerText(), /store is full/);
      await page.evaluate((put) => void (IDBObjectStore.prototype.put = put), put);
      await playOn(page, byPointer, 12);
      assert.equal(await page.getByRole('alert').count(), 0);
      const before = await tableOf(page);
      await page.reload();
      await reach(page, 'Choosing');
      assert.deepEqual(await tableOf(page), before);
    });
  });
}

test('a lost server is waited for, and the game goes on where it was', async () => {
  const first = await serve();
  const { page, context } = await visit(browser, first.url);
  await prefer(page, 'Speed', 'Instant');
  await openFile(page, savedGame(SENET));
  await playOn(page, byPointer, 8);
  const before = await tableOf(page);
  await first.stop();
  assert.match(await page.getByRole('alert').innerText(), /cannot be reached/);
  const second = await serve([], new URL(first.url).port);
  try {
    await page.getByRole('alert').waitFor({ state: 'detached' });
    assert.deepEqual(await tableOf(page), before);
    await playOn(page, byPointer, 12);
  } finally {
    await Promise.all([context.close(), second.stop()]);
  }
});

test('a line that has gone dead is noticed when the page comes online', async () => {
  const line = await lineTo(hosts['the served page'].url);
  const { page, context } = await visit(browser, line.url);
  // With the clock stopped, only the time that the test lets pass can count.
  await page.clock.install();
  await page.reload();
  await page.locator('.cards').waitFor();
  await page.clock.pauseAt(Date.now() + 1000);
  line.goQuiet();
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await page.clock.runFor(2900);
  assert.match(await page.getByRole('alert').innerText(), /cannot be reached/);
  await context.close();
});

test('of two hundred saves few are sent, and each can be reached', async () => {
  const line = await lineTo(hosts['the served page'].url);
  const { page, context, errors } = await visit(browser, line.url);
  await hoard(page, longSave(), 200);
  line.sent.up = 0;
  await page.reload();
  await page.getByRole('link', { name: 'Continue' }).waitFor();
  assert.ok(line.sent.up < 100_000, `${line.sent.up} bytes`);
  await page.getByRole('link', { name: 'Saved' }).click();
  await page.getByLabel('Page', { exact: true }).selectOption('20');
  await page.locator('a[href$="/copy-0"]').click();
  await reach(page, 'Choosing');
  await context.close();
  assert.deepEqual(errors, []);
});
