// What the computer knows of each game, which an engine fetches when it first needs it.

import { version, weights } from './contents.js';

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
