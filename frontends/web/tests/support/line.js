// A line to a server on loopback, which can be slow or go dead.

/** @import { Socket } from 'node:net' */

import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';

/**
 * @param {string} url The server's.
 * @param {number} bitsASecond In each direction, for all connections together.
 */
export async function lineTo(url, bitsASecond = Infinity) {
  /** @type {Set<Socket>} */
  const living = new Set();
  const sent = { up: 0, down: 0 };
  const busyUntil = { up: 0, down: 0 };

  /** @type {(from: Socket, to: Socket, way: 'up' | 'down') => Promise<void>} */
  async function carry(from, to, way) {
    living.add(from);
    to.on('error', () => {});
    for await (const bytes of from) {
      sent[way] += bytes.length;
      busyUntil[way] = Math.max(busyUntil[way], performance.now()) + (8000 * bytes.length) / bitsASecond;
      if (bitsASecond < Infinity) await setTimeout(busyUntil[way] - performance.now());
      if (living.has(from)) to.write(bytes);
    }
    if (living.delete(from)) to.end();
  }

  const server = createServer({ noDelay: true }, (outer) => {
    const inner = connect({ port: Number(new URL(url).port), host: '127.0.0.1', noDelay: true });
    for (const flow of [carry(outer, inner, 'up'), carry(inner, outer, 'down')]) flow.catch(() => {});
    for (const socket of [outer, inner]) socket.unref();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  // As in a tunnel: nothing closes, and nothing arrives.
  return { url: `http://127.0.0.1:${port}/`, sent, goQuiet: () => living.clear() };
}
