// Working in the workshop as a person does.

/** @import { Page } from 'playwright-core' */

import { press } from './player.js';

/**
 * Opens a new draft on a plain board, from the first screen.
 * @param {Page} page
 * @param {string} shape
 */
export async function begin(page, shape) {
  await page.getByRole('link', { name: 'Make a game' }).click();
  await press(page, shape);
  await page.locator('.easel').waitFor();
}

/**
 * The points of a drag from a square, by some steps across and down.
 * @param {Page} page
 * @param {string} name
 * @param {number[][]} steps
 */
async function pointsFrom(page, name, steps) {
  const square = page.locator(`.cell[data-name="${name}"]`);
  await square.scrollIntoViewIfNeeded();
  const box = await square.boundingBox();
  if (!box) throw new Error(`${name} is not in view`);
  const side = box.width / 0.94;
  const points = [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }];
  for (const [across, down] of steps) {
    const { x, y } = points[points.length - 1];
    points.push({ x: x + side * across, y: y + side * down });
  }
  return points;
}

/**
 * Makes that drag with a tool: by finger where a test can, and otherwise by mouse.
 * @type {(page: Page, tool: string, name: string, ...steps: number[][]) => Promise<void>}
 */
export async function draw(page, tool, name, ...steps) {
  await press(page, tool);
  const [first, ...rest] = await pointsFrom(page, name, steps);
  const isChromium = page.context().browser()?.browserType().name() === 'chromium';
  if (isChromium && (await page.evaluate(() => navigator.maxTouchPoints > 0))) {
    const session = await page.context().newCDPSession(page);
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [first] });
    for (const point of rest)
      await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [point] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    return session.detach();
  }
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y, { steps: 3 });
  await page.mouse.up();
}

/**
 * The control of a word.
 * @param {Page} page
 * @param {string} word
 */
export const controlOf = (page, word) =>
  page.locator(`label[data-word="${word}"] :is(select, input, textarea)`);

/** @type {(page: Page, word: string, text: string) => Promise<void>} */
export async function type(page, word, text) {
  await controlOf(page, word).fill(text);
  await controlOf(page, word).dispatchEvent('change');
}
