// The two places that the page comes from, both on loopback.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

/** @typedef {{ url: string, stop: () => Promise<void> }} Host */

const built = (/** @type {string} */ path) =>
  fileURLToPath(new URL(`../../../../target/${path}`, import.meta.url));

export const PROGRAM = process.env.RACEBOARD ?? built('debug/raceboard');
export const SITE = process.env.RACEBOARD_SITE ?? built('site-for-tests');

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

const scratch = mkdtempSync(join(tmpdir(), 'raceboard-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** An empty folder, which lasts as long as this process. */
export const newFolder = () => mkdtempSync(join(scratch, 'home-'));

/**
 * Starts the program with a home of its own.
 * @param {string[]} args
 */
export const run = (args, home = newFolder(), environment = {}) =>
  spawn(PROGRAM, args, { env: { ...process.env, RACEBOARD_HOME: home, ...environment } });

/**
 * `raceboard serve`.
 * @param {string[]} flags
 * @returns {Promise<Host & { home: string }>}
 */
export async function serve(flags = [], port = '0', home = newFolder()) {
  const server = run(['serve', '--listen', `127.0.0.1:${port}`, ...flags], home);
  const closed = once(server, 'close');
  server.stderr.resume();
  const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  const stop = async () => {
    server.kill('SIGKILL');
    await closed;
  };
  return { url: line.split(' ').at(-1).replace(/\/?$/, '/'), home, stop };
}

/**
 * The static site, under a path, from a host that knows nothing of it.
 * @returns {Promise<Host & { fetched: Set<string> }>}
 */
export async function hostSite(folder = SITE) {
  const fetched = new Set();
  const server = createServer(async (request, response) => {
    const name = new URL(request.url ?? '', 'http://host').pathname.replace('/games/', '') || 'index.html';
    const bytes = await readFile(join(folder, name)).catch(() => null);
    fetched.add(name);
    response.writeHead(bytes ? 200 : 404, {
      'content-type': MEDIA_TYPES[extname(name)] ?? 'application/octet-stream',
    });
    response.end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const stop = async () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${port}/games/`, fetched, stop };
}

/** A port that nothing listens on just now. */
export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}
