// Playing as a person does.

/** @import { Page } from 'playwright-core' */

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IS_FIREFOX, PATIENCE } from './browser.js';
import { newFolder, PROGRAM } from './hosts.js';

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** @type {(page: Page, ...modes: string[]) => Promise<void>} */
export const reach = (page, ...modes) =>
  page.locator(modes.map((mode) => `main[data-mode=${mode}]`).join()).waitFor();

/**
 * A save that the terminal has made, so that the draws of a test are seeded.
 * @param {string[]} args What follows `play`.
 */
export function savedGame(args, typed = '') {
  const home = newFolder();
  const file = join(home, 'game.json');
  execFileSync(PROGRAM, ['play', ...args, '--plain', '--save', file], {
    input: `${typed}quit\n`,
    stdio: 'pipe',
    env: { ...process.env, RACEBOARD_HOME: home },
  });
  return file;
}

/** @type {(page: Page, file: string) => Promise<void>} */
export const openFile = (page, file) => page.locator('input[type=file]').setInputFiles(file);

/**
 * Turns a preference until it has a value. The menu must be in view.
 * @param {Page} page
 * @param {string} label
 * @param {string} value
 */
export async function prefer(page, label, value) {
  await press(page, 'Options');
  const shown = page.locator('.setting', { has: page.getByText(label, { exact: true }) }).locator('.value');
  for (let now = await shown.innerText(); now !== value; now = await shown.innerText()) {
    await shown.click();
    await shown.filter({ hasNotText: new RegExp(`^${now}$`) }).waitFor();
  }
  await press(page, 'Close');
}

/** @type {WeakMap<Page, [number, number]>} */
const lastClicked = new WeakMap();

/** What tells one question from the next. It runs in the page. */
function moment() {
  const main = document.querySelector('main');
  const answers = [...document.querySelectorAll('.answer, .playing-card[aria-pressed=true]')].map(
    (answer) => answer.textContent,
  );
  // A tap can change the question and leave its answers, where two ways lead to one square.
  const question = document.querySelector('.prompt h2')?.textContent;
  const board = document.querySelector('.stage .board')?.getAttribute('aria-label');
  return `${main?.dataset.mode} ${main?.dataset.turn} ${question} ${answers} ${board}`;
}

/**
 * Does something, and waits until the page asks something else.
 * @param {Page} page
 * @param {() => Promise<unknown>} deed
 */
export async function step(page, deed) {
  const before = await page.evaluate(moment);
  await deed();
  const deadline = Date.now() + PATIENCE;
  while ((await page.evaluate(moment)) === before) {
    if (Date.now() > deadline) throw new Error(`nothing came of it: ${before}`);
    await page.waitForTimeout(5);
  }
}

/**
 * The middle of something on the board.
 * @param {Page} page
 * @param {string} selector
 */
export async function spot(page, selector) {
  const box = await page.locator(`.stage ${selector}`).first().boundingBox();
  if (!box) throw new Error(`${selector} is not in view`);
  return /** @type {[number, number]} */ ([box.x + box.width / 2, box.y + box.height / 2]);
}

/**
 * Taps the board by finger, if the device has one, or else clicks it.
 * @param {Page} page
 * @param {[number, number]} where
 */
export async function touch(page, where) {
  // Two quick taps on one spot would be a double tap.
  const [x, y] = lastClicked.get(page) ?? [0, 0];
  if (Math.hypot(x - where[0], y - where[1]) < 12) await page.waitForTimeout(400);
  lastClicked.set(page, where);
  const hasTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  await (hasTouch ? page.touchscreen.tap(...where) : page.mouse.click(...where));
}

/**
 * One touch towards a move: a pawn, or the nearest target of the one in hand. Only a question is answered by button.
 * @param {Page} page
 */
export async function byPointer(page) {
  const title = await page.locator('.prompt h2').innerText();
  const next = /^From(?!.*card)/.test(title) ? '.target' : /which pawn|only move/i.test(title) && '.halo';
  if (!next || (await page.locator(`.stage ${next}`).count()) === 0) return byButtons(page);
  await touch(page, await spot(page, next));
}

/**
 * The same with the first button, or the first card of a hand.
 * @param {Page} page
 */
export async function byButtons(page) {
  const needsCard = /which card|discard which/i.test((await page.locator('.prompt h2').textContent()) ?? '');
  const playable = page.locator('.playing-card:not(.idle)');
  const cards = (await playable.count()) > 0 ? playable : page.locator('.playing-card');
  await (needsCard ? cards : page.locator('.answer')).first().click();
}

/**
 * The same with Enter. The focus must have come to the first answer by itself.
 * @param {Page} page
 */
export const byKeyboard = (page) => page.keyboard.press('Enter');

/**
 * Plays until the game ends or has had so many turns, and gives the questions that were asked.
 * @param {Page} page
 * @param {(page: Page) => Promise<void>} answer
 */
export async function playOn(page, answer, turns = Infinity) {
  const asked = new Set();
  for (;;) {
    await reach(page, 'Choosing', 'Revealing', 'Over');
    const { mode, turn, title } = await page.evaluate(() => ({
      mode: document.querySelector('main')?.dataset.mode,
      turn: document.querySelector('main')?.dataset.turn,
      title: document.querySelector('.prompt h2')?.textContent,
    }));
    if (mode === 'Over' || (mode === 'Choosing' && Number(turn) >= turns)) return asked;
    asked.add(title);
    await step(page, () => answer(page));
  }
}

/**
 * Puts files into the browser's store.
 * @param {Page} page
 * @param {{ name: string, modified: number, bytes: string }[]} files
 */
export function store(page, files) {
  return page.evaluate(async (files) => {
    const request = indexedDB.open(`raceboard:${new URL('./', document.baseURI).pathname}`);
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction('files', 'readwrite');
    for (const file of files) transaction.objectStore('files').put(file);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, files);
}

/**
 * Fills it with copies of a save, as `copy-0` and so on.
 * @param {Page} page
 * @param {string} file
 * @param {number} copies
 */
export function hoard(page, file, copies) {
  const bytes = readFileSync(file, 'base64');
  const copy = (/** @type {number} */ number) => ({
    name: `saves/copy-${number}.json`,
    modified: number,
    bytes,
  });
  return store(page, [...Array(copies).keys()].map(copy));
}

/**
 * A save of a random game, cut at the first turn from some number on at which a pawn was moved. People play every seat.
 * @param {string} rules
 * @param {number} seats
 * @param {(turns: number) => number} from
 */
export function cutShort(rules, seats, from) {
  const file = savedGame([rules, '--seed', '1', ...Array(seats).fill(['--seat', 'random']).flat()]);
  /** @type {{ turns: { draw: string, move: string }[], seats: object[] }} */
  const save = JSON.parse(readFileSync(file, 'utf8'));
  const first = from(save.turns.length);
  const [{ draw }] = save.turns.splice(
    save.turns.findIndex(({ move }, index) => index >= first && !/^(pass|give|discard)/.test(move)),
  );
  const people = save.seats.map((seat) => ({ ...seat, player: 'human' }));
  writeFileSync(file, JSON.stringify({ ...save, seats: people, draw }, null, 2));
  return file;
}

/** A save of Senet that is some 400 turns long, and waits for a person's move. */
export const longSave = () => cutShort('senet', 2, () => 400);

/**
 * Types into a field and leaves it. A window that is not in front tells nobody of that, so this does.
 * @type {(page: Page, label: string, text: string) => Promise<void>}
 */
export async function enter(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).dispatchEvent('change');
}

/** Throws for the player, until they have a move to choose. */
export const untilChoosing = (/** @type {Page} */ page) => playOn(page, byButtons, 0);

/**
 * The text of the file that a deed downloads. Firefox tells a test of no download, so there it is caught on its way.
 * @type {(page: Page, deed: () => Promise<void>) => Promise<string>}
 */
export async function downloaded(page, deed) {
  if (!IS_FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent('download'), deed()]);
    return readFileSync(await download.path(), 'utf8');
  }
  const caught = await page.evaluateHandle(() => {
    const create = URL.createObjectURL;
    const text = new Promise((resolve) => {
      URL.createObjectURL = (blob) => (resolve(/** @type {Blob} */ (blob).text()), create(blob));
    });
    return { text };
  });
  await deed();
  return caught.evaluate(({ text }) => text);
}
