// The service worker, which keeps one whole version of the site for when there is no network.

import { shell, version, weights } from './contents.js';

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const NAME = `raceboard-${version}`;

/** @param {string[]} files */
async function keep(files) {
  const cache = await caches.open(NAME);
  const fetchOnce = async (/** @type {string} */ file) =>
    (await cache.match(file)) ?? cache.add(new Request(file, { cache: 'no-cache' }));
  await Promise.all(files.map(fetchOnce));
}

/** Drops the earlier versions of this site. Another site on the same host keeps its own. */
async function tidy() {
  for (const name of await caches.keys()) {
    const isOurs = name.startsWith('raceboard-') && (await caches.match('contents.js', { cacheName: name }));
    if (isOurs && name !== NAME) await caches.delete(name);
  }
  await worker.clients.claim();
}

worker.addEventListener('install', (event) => event.waitUntil(keep(['./', 'contents.js', ...shell])));
worker.addEventListener('activate', (event) => event.waitUntil(tidy()));
worker.addEventListener('message', (event) =>
  event.waitUntil(keep(weights.map((name) => `weights/${name}`))),
);
worker.addEventListener('fetch', (event) => {
  const kept = caches.match(event.request, { cacheName: NAME, ignoreSearch: true, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
