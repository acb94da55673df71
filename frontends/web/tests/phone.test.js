// A phone, upright and on its side: all that a turn needs is in sight, and a finger plays only what it means.

/** @import { Page } from 'playwright-core' */

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { after, test } from 'node:test';
import { launch, PHONE, visit } from './support/browser.js';
import { newFolder, PROGRAM, serve } from './support/hosts.js';
import {
  byButtons,
  byPointer,
  enter,
  cutShort,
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
import { outOfSight, targets } from './support/sight.js';

const SCREENS = [
  { width: 360, height: 640 },
  { width: 390, height: 844 },
  { width: 844, height: 390 },
];
const TWO_PEOPLE = ['--seat', 'human', '--seat', 'human'];

const [browser, host] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), host.stop()]));

/** @type {(args: string[], input?: string) => string} */
const ask = (args, input) =>
  execFileSync(PROGRAM, args, {
    input,
    encoding: 'utf8',
    stdio: 'pipe',
    env: { ...process.env, RACEBOARD_HOME: newFolder() },
  });
/** @type {string[]} */
const SHIPPED = ask(['rules', 'list']).match(/^\w+:[\w-]+/gm) ?? [];
const EXAMPLES = ['goose', 'hounds-and-jackals', 'plakoto'].map((name) =>
  fileURLToPath(new URL(`../../../games/described/examples/${name}.json`, import.meta.url)),
);

/**
 * A test on the smallest phone, whose console must stay clean.
 * @param {string} title
 * @param {(page: Page) => Promise<void>} body
 */
const it = (title, body) =>
  test(title, async () => {
    const { page, context, errors } = await visit(browser, host.url, { ...PHONE, viewport: SCREENS[0] });
    await prefer(page, 'Speed', 'Instant');
    await body(page).finally(() => context.close());
    assert.deepEqual(errors, []);
  });

/** @param {Page} page */
const drawn = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** @type {(page: Page, what: string) => Promise<void>} */
async function checkEveryScreen(page, what) {
  for (const screen of SCREENS) {
    const where = `${what} at ${screen.width} x ${screen.height}`;
    await page.setViewportSize(screen);
    await drawn(page);
    assert.deepEqual(await page.evaluate(outOfSight), [], where);
    const { all, large } = await page.evaluate(targets);
    const small = new Set(all.filter((place) => !large.includes(place)));
    for (let presses = 0; small.size > 0 && presses <= all.length; presses++) {
      await press(page, 'Magnify');
      (await page.evaluate(targets)).large.forEach((place) => small.delete(place));
    }
    assert.deepEqual([...small], [], `${where}: these are never large`);
  }
}

/** @type {(page: Page, what: string) => Promise<void>} */
async function checkTurn(page, what) {
  await checkEveryScreen(page, what);
  if (/which card/i.test(await page.locator('.prompt h2').innerText())) {
    await step(page, () => byButtons(page));
    await checkEveryScreen(page, `${what}, with a card picked,`);
  }
  if (!/which pawn/i.test(await page.locator('.prompt h2').innerText())) return;
  await step(page, () => byButtons(page));
  await checkEveryScreen(page, `${what}, with a pawn in hand,`);
}

test('there are rule sets to try', () => assert.ok(SHIPPED.length >= 28));

for (const rules of [...SHIPPED, ...EXAMPLES]) {
  it(`a turn of ${rules.replace(/.*\//, '')} is in sight on every screen, and so is its guide`, async (page) => {
    const seats = JSON.parse(ask(['api', rules], '{"op": "start"}\n')).position.pawns.length;
    await openFile(
      page,
      cutShort(rules, seats, (turns) => turns >> 1),
    );
    await reach(page, 'Choosing', 'Revealing');
    await untilChoosing(page);
    await checkTurn(page, 'mid-game');

    await page.goto(`${host.url}#/`);
    await openFile(page, savedGame([rules, '--guided', '--seed', '1']));
    await page.locator('.tip', { hasText: 'Welcome' }).waitFor();
    await checkEveryScreen(page, 'the first lesson');
    do await step(page, () => byButtons(page)).then(() => reach(page, 'Choosing', 'Revealing'));
    while (!(await page.locator('[data-mode=Choosing] .tip:not(:has-text("Welcome"))').count()));
    await checkTurn(page, 'the second lesson');
  });
}

/** @type {(page: Page, rules: string, position: string, draw: string) => Promise<void>} */
async function setUp(page, rules, position, draw) {
  const at = position ? ['--position', position] : [];
  await openFile(
    page,
    savedGame([...rules.split(' '), ...TWO_PEOPLE, '--draws', 'manual', ...at], `${draw}\n`),
  );
  await reach(page, 'Choosing');
}

/** @type {(page: Page, point: number) => Promise<[number, number]>} */
const pointOf = (page, point) => spot(page, `.point >> nth=${point - 1}`);

it('the widest choices fit: a 7 with a pawn in hand, and a double with every point to choose from', async (page) => {
  await setUp(page, 'oops --set players=2', '8,22,26,safe2/start,start,25,40 0', '7');
  await checkTurn(page, 'a 7');
  await page.goto(`${host.url}#/`);
  await setUp(
    page,
    'backgammon',
    '24,23,22,21,20,18,17,16,15,14,13,11,10,9,8/1,1,1,1,1,2,2,2,2,2,3,3,3,3,3 0',
    '11',
  );
  await checkTurn(page, 'a double');
});

it('one pawn takes both dice, a closed point says why, and nothing is played until it is confirmed', async (page) => {
  await setUp(page, 'backgammon', '', '65');
  const tap = async (/** @type {number} */ point) =>
    step(page, async () => touch(page, await pointOf(page, point)));
  await tap(24);
  await tap(19);
  assert.match(await page.locator('.notice').innerText(), /^24 cannot move to 19/);
  assert.deepEqual(await page.evaluate(outOfSight), []);
  await tap(24);
  await tap(13);
  assert.deepEqual(await page.locator('s.chit').allTextContents(), ['6 used', '5 used']);
  await step(page, () => press(page, 'Undo'));
  assert.equal(await page.locator('s.chit').count(), 1);
  await step(page, async () =>
    touch(page, await spot(page, '.pawn[data-place="17"], .pawn[data-place="18"]:has(.halo)')),
  );
  await tap(13);
  assert.equal(await page.locator('.log li').count(), 0);
  await step(page, () => press(page, 'Play'));
  assert.match(String(await page.locator('.log').textContent()), /24\/13/);
});

it('a second tap plays nothing: not on a pawn that has been magnified, nor on a Skip that has just appeared', async (page) => {
  await setUp(page, 'oops --set players=2', '12,30,start,start/start,start,start,start 0', '1');
  const pawn = await spot(page, '.pawn[data-place="11"]');
  await step(page, () => touch(page, pawn));
  await page.locator('[aria-pressed=true]').waitFor();
  await step(page, () => touch(page, pawn));
  assert.equal(await page.locator('.log li, .pawn.held').count(), 0);

  await page.goto(`${host.url}#/`);
  await setUp(page, 'senet:ankh', '2,5,9,20,29/1,11,12,23,off 0', '3');
  await step(page, () => press(page, 'Skip'));
  assert.equal(await page.locator('.log li').count(), 0);
  await step(page, () => press(page, 'Yes, skip'));
  assert.equal(await page.locator('.log li').count(), 1);
});

it('a tap on a hint shows it, and another button plays it', async (page) => {
  await setUp(page, 'backgammon:hyper', '', '65');
  await press(page, 'Hint');
  for (const row of [0, 0, 1, 1]) await page.locator('.hint').nth(row).click();
  await page.locator('.hint[aria-current=true] >> text="2"').waitFor();
  assert.equal(await page.locator('.log li').count(), 0);
  await press(page, 'Play it');
  await page.locator('.log li').waitFor({ state: 'attached' });
});

it('a newcomer is taught under their own name, and is then offered a real game', async (page) => {
  await enter(page, 'Your name', 'Ann');
  await page.getByLabel('The game to learn').selectOption({ label: 'Ur' });
  await press(page, 'Teach me');
  await page.getByText('Welcome, Ann').waitFor();
  assert.ok((await page.locator('.glow.lesson').count()) > 0);
  await playOn(page, byPointer);
  await press(page, 'A real game');
  await page.locator('.player', { hasText: 'Ann (you)' }).getByText('0/7 home').waitFor();
});

it("a name that is refused starts no game, and last time's seats are shown before they are used", async (page) => {
  await page.goto(`${host.url}#/new/ur:finkel`);
  await enter(page, 'Name of player 1', 'Ann'.repeat(100));
  await page.getByLabel('Who is player 2').selectOption('human');
  await page.getByRole('alert').waitFor();
  assert.ok(await page.getByRole('button', { name: 'Start' }).isDisabled());
  await enter(page, 'Name of player 1', 'Ann');
  await press(page, 'Start');
  await page.getByRole('link', { name: 'All games' }).click();
  await press(page, 'Play Senet');
  assert.equal(await page.getByLabel('Who is player 2').inputValue(), 'human');
});

it('dark can be chosen on a device that is light, and stays chosen', async (page) => {
  await prefer(page, 'Colours', 'Dark');
  await page.reload();
  await page.locator('[data-theme=dark] .cards').waitFor();
});

it('a pawn is dragged to its place in the editor', async (page) => {
  await page.goto(`${host.url}#/editor/backgammon:classic`);
  await reach(page, 'Editing');
  await page.mouse.move(...(await pointOf(page, 24)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, 4)), { steps: 4 });
  await step(page, () => page.mouse.up());
  await page.locator('.pawn.ivory[data-place="3"]').waitFor();
});

it('a review begins with the moves that mattered most, and its tables fit', async (page) => {
  await openFile(
    page,
    savedGame(['oops:quick', '--seed', '3', ...Array(4).fill(['--seat', 'random']).flat()]),
  );
  await press(page, 'Review');
  await page.locator('.review').waitFor();
  assert.equal(await page.locator('.review section').first().locator('.hint').count(), 3);
  const overflows = (/** @type {Element[]} */ all) => all.map((it) => it.scrollWidth > it.clientWidth);
  assert.deepEqual(await page.locator('.scroller').evaluateAll(overflows), [false, false]);
});

it('a hand waits behind a curtain, and a pawn can be picked before its card', async (page) => {
  const position = '20,start,start,start/start,start,start,start 0 hands=3,5,oops/?3';
  await openFile(page, savedGame(['oops:hands', ...TWO_PEOPLE, '--position', position]));
  await reach(page, 'Revealing');
  assert.equal(await page.locator('.playing-card').count(), 0);
  await step(page, () => press(page, 'Show my hand'));
  assert.deepEqual(await page.locator('.playing-card.idle').allTextContents(), ['Oops!']);
  await step(page, async () => touch(page, await spot(page, '.halo')));
  await step(page, () => press(page, '5'));
  await step(page, () => byPointer(page));
  await page.getByText('Pass the device to Yellow').first().waitFor();
  assert.equal(await page.locator('.playing-card').count(), 0);
  assert.match(String(await page.locator('.log').textContent()), /20-25/);
});

it('a joker with all its moves is in sight, and a whole game of Tock is played by touch', async (page) => {
  const pawns = '3,20,40,62/start,17,30,goal1/start,start,22,50/start,start,start,5';
  await openFile(page, savedGame(['tock', '--position', `${pawns} 0 hands=joker/?1/?1/?1`]));
  await reach(page, 'Choosing');
  await checkTurn(page, 'a joker');
  await page.goto(`${host.url}#/`);
  await openFile(page, savedGame(['tock', '--set', 'pawns=1', '--seed', '1']));
  const asked = await playOn(page, byPointer);
  assert.ok(asked.has('Which card for Yellow?') && asked.has('Which card?'));
});
