// The Web Worker: it gives the page's messages to the engine, and does the engine's jobs between them.

import { version, weights } from './contents.js';
import start, { Engine } from './engine.js';

/**
 * The engine cannot wait for a promise, and a worker may wait for a request.
 * @param {string} name
 */
function fetchWeights(name) {
  const address = new URL(`weights/${name}`, import.meta.url);
  const request = new XMLHttpRequest();
  request.open('GET', address, false);
  request.responseType = 'arraybuffer';
  try {
    request.send();
  } catch {
    return undefined;
  }
  if (request.status !== 200) return undefined;
  const response = new Response(request.response);
  globalThis.caches
    ?.open(`raceboard-${version}`)
    .then((cache) => cache.put(address, response))
    .catch(() => {});
  return new Uint8Array(request.response);
}

Object.assign(globalThis, { fetchWeights, weightNames: () => weights });

const engine = start().then(() => new Engine());

/**
 * Gives the page the reply to one step, and goes on to a job unless a message is waiting.
 * @param {(engine: Engine) => string | undefined} step
 */
async function take(step) {
  try {
    const reply = step(await engine);
    if (reply === undefined) return;
    postMessage(reply);
    setTimeout(() => take((engine) => engine.work()));
  } catch (error) {
    console.error(error);
    postMessage(null);
  }
}

onmessage = ({ data }) => take((engine) => engine.answer(data));
