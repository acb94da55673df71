// How much the two forms of the page weigh, and how the engine in WebAssembly compares with the native one.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { launch, visit } from '../tests/support/browser.js';
import { hostSite, newFolder, PROGRAM, serve, SITE } from '../tests/support/hosts.js';
import { byPointer, playOn, prefer, press } from '../tests/support/player.js';

/** @typedef {{ position: unknown, draw: unknown }} Decision */

const GAMES = ['senet', 'oops', 'ur', 'backgammon', 'ludo'];
const DECISIONS = 200;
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

async function weighSite() {
  const { page } = await visit(browser, site.url);
  await prefer(page, 'Speed', 'Instant');
  await press(page, 'Play Senet');
  await playOn(page, byPointer, 10);
  const sizes = [...site.fetched].map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  console.log(`static site, ten turns into Senet: ${kilobytes(sizes)}, gzipped`);
}

/**
 * The native program's replies to some requests, and how many milliseconds they took.
 * @param {string} rules
 * @param {unknown[]} requests
 */
function ask(rules, requests) {
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join('');
  const options = { input, env: { ...process.env, RACEBOARD_HOME: newFolder() }, maxBuffer: 2 ** 30 };
  const start = performance.now();
  const lines = execFileSync(PROGRAM, ['--threads', '1', 'api', rules], options)
    .toString()
    .trim()
    .split('\n');
  return { time: performance.now() - start, replies: lines.map((line) => JSON.parse(line)) };
}
