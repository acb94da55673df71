// The workshop in both forms of the page: from a plain board to a link that a friend opens.

/** @import { BrowserContextOptions, Page } from 'playwright-core' */

import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { barriers, DESKTOP, IS_FIREFOX, launch, visit } from './support/browser.js';
import { begin, controlOf, draw, type } from './support/designer.js';
import { hostSite, serve } from './support/hosts.js';
import { byPointer, downloaded, playOn, prefer, press, reach } from './support/player.js';

const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };
const TITLE = '<b>Dash</b> & co';

const browser = await launch();
const hosts = { 'the served page': await serve(), 'the static site': await hostSite() };
after(() => Promise.all([browser.close(), ...Object.values(hosts).map((host) => host.stop())]));

/** @type {(page: Page, name: string) => Promise<void>} */
const hasSquare = (page, name) => page.locator(`.cell[data-name="${name}"]`).waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
const follow = (page, name) => page.getByRole('link', { name, exact: true }).click();

/** @param {Page} page */
async function linkOf(page) {
  await press(page, 'Share');
  await press(page, 'Get a link');
  const link = await page.getByLabel('The link to this game').inputValue();
  assert.equal(await page.locator('dialog .code').count(), 1);
  await press(page, 'Close');
  return link;
}

for (const [form, host] of Object.entries(hosts)) {
  /** @type {(title: string, device: BrowserContextOptions, body: (page: Page) => Promise<void>) => void} */
  const it = (title, device, body) =>
    void test(title, async () => {
      const { page, context, errors } = await visit(browser, host.url, device);
      await body(page).finally(() => context.close());
      assert.deepEqual(errors, []);
    });

  describe(form, () => {
    it(
      'takes a game through all seven steps on a tablet, to a friend with an empty browser',
      TABLET,
      async (page) => {
        await prefer(page, 'Speed', 'Instant');
        await begin(page, 'Track');
        await draw(page, 'Route', 'home', [0, -1], [-1, 0]);
        await hasSquare(page, '18');
        await draw(page, 'Ladder or snake', '3', [0, -2]);
        await page.locator('.easel .up').waitFor();
        await draw(page, 'Safe', '5');
        await page.locator('.cell.tinted').waitFor();
        assert.deepEqual(await barriers(page), []);

        await press(page, 'Rules');
        await type(page, 'game', TITLE);
        await controlOf(page, 'pawns').selectOption({ label: '1' });
        await controlOf(page, 'finish').selectOption({ index: 1 });
        await type(page, 'again.on', '9');
        await page.locator('.wrong[data-word="again.on"]').waitFor();
        await page.reload();
        await press(page, 'Show me');
        assert.equal(await controlOf(page, 'again.on').inputValue(), '9');
        assert.deepEqual(await barriers(page), []);
        await type(page, 'again.on', '');

        await press(page, 'Try it');
        await playOn(page, byPointer);
        await follow(page, 'Back to the workshop');
        await press(page, 'Is it good?');
        await page.getByRole('heading', { name: 'Red wins too often.' }).waitFor();
        await page
          .getByRole('button', { name: /^Let Blue begin/ })
          .first()
          .click();
        await page.getByText(/wins for Red was .* The difference is real/).waitFor();
        assert.deepEqual(await barriers(page), []);

        const link = await linkOf(page);
        const file = JSON.parse(await downloaded(page, () => press(page, 'Download')));
        assert.deepEqual([file.game, file.squares.Ladder.at, file.begin.length], [TITLE, '3>15', 2]);
        if (!IS_FIREFOX)
          for (const format of ['A4', 'Letter'])
            assert.equal(
              (await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g)?.length,
              2,
            );
        await press(page, 'Finish');
        await follow(page, 'All games');
        await page.getByRole('button', { name: `Play ${TITLE}` }).waitFor();

        const friend = await visit(browser, link, TABLET);
        await friend.page.getByRole('heading', { name: TITLE }).waitFor();
        await press(friend.page, 'Start');
        await reach(friend.page, 'Choosing', 'Revealing');
        await friend.page.goto(link.slice(0, -7));
        await friend.page.locator('.notice', { hasText: 'cut short' }).waitFor();
        await friend.context.close();
        assert.deepEqual(friend.errors, []);
      },
    );

    it('judges a game with choices, and can be stopped', DESKTOP, async (page) => {
      await begin(page, 'Cross');
      await press(page, 'Is it good?');
      await page.getByRole('heading', { name: 'Who wins how often' }).waitFor();
      assert.ok((await page.locator('.hits').count()) > 0);
      await press(page, 'Stop');
      await page.getByText(/^Stopped after/).waitFor();
    });

    it(
      'draws by keyboard, keeps the file and the controls in step, and undoes all the way',
      DESKTOP,
      async (page) => {
        await begin(page, 'Track');
        await page.getByRole('application').focus();
        for (const key of [
          'ArrowUp',
          ...Array(5).fill('ArrowRight'),
          'Space',
          'ArrowUp',
          'ArrowLeft',
          'Space',
        ])
          await page.keyboard.press(key);
        await hasSquare(page, '18');

        await press(page, 'File');
        const file = page.getByLabel('The file');
        await file.fill(
          (await file.inputValue()).replace('"pawns": 2', '"pawns": 5').replace('1..18', '1 3..18'),
        );
        await file.dispatchEvent('change');
        await press(page, 'Show me');
        await page.locator('.cell.wrong[data-name="2"]').waitFor();
        await press(page, 'Rules');
        assert.equal(await controlOf(page, 'pawns').locator(':checked').innerText(), '5');

        for (const undone of [1, 2]) {
          await press(page, 'Undo');
          await page.getByRole('button', { name: 'Undo', disabled: undone === 2 }).waitFor();
        }
        await press(page, 'File');
        assert.match(await file.inputValue(), /"pawns": 2[^]*start 1\.\.16 home/);
      },
    );

    it(
      'begins from a game, is fetched only then, and shares its draft with a second tab',
      DESKTOP,
      async (page) => {
        const fetched = () =>
          page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
        await follow(page, 'Players and rules of Backgammon');
        assert.ok(!(await fetched()).some((name) => name.includes('workshop')));
        await press(page, 'Make your own from this');
        await page.getByRole('heading', { name: 'My Backgammon' }).waitFor();

        const second = await page.context().newPage();
        await second.goto(page.url());
        await press(second, 'Rules');
        await type(second, 'game', 'Tables');
        await page.bringToFront();
        await page.getByRole('heading', { name: 'Tables' }).waitFor();
        await follow(page, 'My games');
        await follow(page, 'Go on with Tables');
        await press(page, 'Undo');
        await page.getByRole('heading', { name: 'My Backgammon' }).waitFor();
      },
    );
  });
}

test('a friend is invited from the workshop to a room that plays the draft', async () => {
  const maker = await visit(browser, hosts['the served page'].url, TABLET);
  await begin(maker.page, 'Spiral');
  await press(maker.page, 'Share');
  await press(maker.page, 'Invite friends');
  await maker.page.waitForURL(/rooms/);
  const friend = await visit(browser, maker.page.url(), TABLET);
  await friend.page.getByRole('heading', { name: /My spiral/ }).waitFor();
  await Promise.all([maker, friend].map(({ context }) => context.close()));
  assert.deepEqual([maker.errors, friend.errors], [[], []]);
});
