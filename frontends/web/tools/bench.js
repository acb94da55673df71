// How much the two forms of the page weigh, and how the engine in WebAssembly compares with the native one.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { launch, visit } from '../tests/support/browser.js';
import { draw } from '../tests/support/designer.js';
import { hostSite, newFolder, run, serve, SITE } from '../tests/support/hosts.js';
import { lineTo } from '../tests/support/line.js';
import {
  byPointer,
  hoard,
  longSave,
  playOn,
  prefer,
  press,
  reach,
  savedGame,
} from '../tests/support/player.js';

/** @typedef {{ position: unknown, draw: unknown }} Decision */

const GAMES = ['senet', 'oops', 'ur', 'backgammon', 'ludo'];
const DECISIONS = 100;
const ROUNDS = 3;

const [browser, server, site] = await Promise.all([launch(), serve(), hostSite()]);
const kilobytes = (/** @type {number[]} */ sizes) =>
  `${Math.round(sizes.reduce((a, b) => a + b, 0) / 1000)} KB in ${sizes.length} files`;

async function weighServedPage() {
  const { page } = await visit(browser, server.url);
  const entries = await page.evaluate(() => performance.getEntries().map((entry) => entry.toJSON()));
  const sizes = entries.flatMap(({ transferSize }) => (transferSize ? [transferSize] : []));
  console.log(`served page: ${kilobytes(sizes)}, as sent with their headers`);
}

async function loadSlowly() {
  const line = await lineTo(server.url, 1_000_000);
  const { page, context } = await visit(browser, line.url);
  await hoard(page, longSave(), 200);
  await (await context.newCDPSession(page)).send('Network.clearBrowserCache');
  await page.goto('about:blank');
  const begun = performance.now();
  await page.goto(line.url);
  await page.getByRole('link', { name: 'Continue' }).click();
  await reach(page, 'Choosing');
  const seconds = (performance.now() - begun) / 1000;
  console.log(
    `with 200 saves at 1 Mbit/s and nothing cached, the latest game goes on after ${seconds.toFixed(1)} s`,
  );
}

async function weighSite() {
  const { page } = await visit(browser, site.url);
  await prefer(page, 'Speed', 'Instant');
  await press(page, 'Play Senet');
  await playOn(page, byPointer, 10);
  const sizes = [...site.fetched].map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  console.log(`static site, ten turns into Senet: ${kilobytes(sizes)}, gzipped`);
}

/** An edit and the verdict in the static site, for a game of Ur's size that no shipped weights fit. */
async function timeWorkshop() {
  const { page } = await visit(browser, site.url);
  await page.getByRole('link', { name: 'Players and rules of Ur' }).click();
  await press(page, 'Make your own from this');
  await press(page, 'Safe');
  // From the end of a tap until the page has drawn what it did.
  const edited = () =>
    page.evaluate(async () => {
      const paper = /** @type {Element} */ (document.querySelector('.easel svg'));
      await new Promise((resolve) => paper.addEventListener('pointerup', resolve, { once: true }));
      const [begun, before] = [performance.now(), paper.querySelectorAll('.tinted').length];
      do await new Promise(requestAnimationFrame);
      while (paper.querySelectorAll('.tinted').length === before);
      return performance.now() - begun;
    });
  const times = [];
  for (let edit = 0; edit < 11; edit++) {
    const timed = edited();
    await draw(page, 'Safe', 'b2');
    times.push(await timed);
  }
  times.sort((one, other) => one - other);
  console.log(
    `workshop: an edit shows in ${times[5].toFixed(0)} ms, and ${times[10].toFixed(0)} ms at worst`,
  );

  const begun = performance.now();
  await press(page, 'Is it good?');
  const stages = {
    'a first verdict': /^Who wins/,
    'one after learning': /\d games so far/,
    '±2 points': /^(From \d|Trying)/,
  };
  for (const [what, text] of Object.entries(stages)) {
    await page.getByText(text).waitFor();
    console.log(`workshop: ${what} after ${((performance.now() - begun) / 1000).toFixed(1)} s`);
  }
}

/**
 * Real choices from seeded games, each with its results and with the move that the native `expert` makes.
 * @param {string} rules
 */
async function decisionsOf(rules) {
  const api = run(['api', rules]);
  const replies = createInterface(api.stdout)[Symbol.asyncIterator]();
  const ask = async (/** @type {object} */ request) => {
    api.stdin.write(`${JSON.stringify(request)}\n`);
    return JSON.parse((await replies.next()).value);
  };
  const decisions = [];
  for (let seed = 0; decisions.length < DECISIONS; seed++) {
    let { position } = await ask({ op: 'start' });
    const seats = position.pawns.flatMap(() => ['--seat', 'casual']);
    const { turns } = JSON.parse(readFileSync(savedGame([rules, '--seed', String(seed), ...seats]), 'utf8'));
    for (const { draw, move } of turns) {
      /** @type {{ moves: { move: string, position: object }[] }} */
      const { moves } = await ask({ op: 'moves', position, draw });
      if (moves.length > 1) {
        const native = (await ask({ op: 'analyse', position, draw, player: 'expert' })).moves[0].move;
        decisions.push({
          position,
          draw,
          native,
          results: moves.map((it) => ({ ...it.position, win: 0.5 })),
        });
      }
      position = moves.find((it) => it.move === move)?.position;
    }
  }
  api.stdin.end();
  return decisions.slice(0, DECISIONS);
}

/**
 * The milliseconds that the native `expert` takes for each, by its own clock.
 * @param {string} rules
 * @param {object[]} decisions
 */
async function timeNatively(rules, decisions) {
  const file = join(newFolder(), 'decisions.jsonl');
  writeFileSync(file, decisions.map((decision) => JSON.stringify(decision)).join('\n'));
  const grade = run(['grade', rules, 'expert', '--positions', file, '--threads', '1', '--json']);
  return 1000 * JSON.parse(await text(grade.stdout)).seconds_per_move;
}

/**
 * The same in WebAssembly, with its moves. It runs in the page.
 * @param {{ rules: string, decisions: Decision[] }} task
 */
async function timeInPage({ rules, decisions }) {
  const [engine, { weights }] = await Promise.all(
    ['engine.js', 'contents.js'].map((name) => import(new URL(name, document.baseURI).href)),
  );
  const files = new Map();
  for (const name of weights)
    files.set(name, new Uint8Array(await (await fetch(`weights/${name}`)).arrayBuffer()));
  Object.assign(globalThis, {
    weightNames: () => weights,
    fetchWeights: (/** @type {string} */ name) => files.get(name),
  });
  await engine.default();
  const thinker = new engine.Thinker(rules, 'expert');
  const start = performance.now();
  const moves = decisions.map(({ position, draw }) => thinker.choose(JSON.stringify(position), draw));
  return { moves, time: (performance.now() - start) / decisions.length };
}

/** @param {string} rules */
async function race(rules) {
  const decisions = await decisionsOf(rules);
  const { page } = await visit(browser, site.url);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({
      native: await timeNatively(rules, decisions),
      ...(await page.evaluate(timeInPage, { rules, decisions })),
    });
  }
  const median = (/** @type {number[]} */ times) => times.sort((a, b) => a - b)[ROUNDS >> 1];
  const [native, wasm] = [median(rounds.map((it) => it.native)), median(rounds.map((it) => it.time))];
  const same = rounds[0].moves.filter((move, index) => move === decisions[index].native).length;
  console.log(
    `${rules}: ${wasm.toFixed(2)} ms against ${native.toFixed(2)}, or ${(wasm / native).toFixed(2)} times; the same move in ${same} of ${DECISIONS}`,
  );
}

try {
  await weighServedPage();
  await loadSlowly();
  await weighSite();
  await timeWorkshop();
  for (const rules of GAMES) await race(rules);
} finally {
  await Promise.all([browser.close(), server.stop(), site.stop()]);
}
