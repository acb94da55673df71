// The service worker, which keeps one whole version of the site for when there is no network.

import { shell, version, weights } from './contents.js';

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const NAME = `raceboard-${version}`;
const WEIGHTS = weights.map((name) => `weights/${name}`);

/** @param {string[]} files */
async function keep(files) {
  const cache = await caches.open(NAME);
  const fetchOnce = async (/** @type {string} */ file) =>
    (await cache.match(file)) ?? cache.add(new Request(file, { cache: 'no-cache' }));
  await Promise.all(files.map(fetchOnce));
}

/** What earlier versions of this site have kept. Another site on the same host may share a cache with them. */
async function leftovers() {
  const root = new URL('./', location.href).href;
  const found = [];
  for (const name of await caches.keys()) {
    if (!name.startsWith('raceboard-') || name === NAME) continue;
    const cache = await caches.open(name);
    const all = (await cache.keys()).map(({ url }) => url);
    // A site in a folder of this one has its own list of contents.
    const roots = all.filter((url) => url.endsWith('/contents.js')).map((url) => new URL('./', url).href);
    const isOurs = (/** @type {string} */ url) =>
      url.startsWith(root) && !roots.some((other) => other.length > root.length && url.startsWith(other));
    found.push({ name, cache, files: all.filter(isOurs).map((url) => url.slice(root.length)) });
  }
  return found;
}

/**
 * The weights that take the place of an earlier version's file: its namesake, or else all of its game's.
 * @param {string} file
 */
function successors(file) {
  if (!file.startsWith('weights/')) return [];
  const game = file.slice(0, file.lastIndexOf('-') + 1);
  return WEIGHTS.includes(file) ? [file] : WEIGHTS.filter((other) => other.startsWith(game));
}

/** If anything cannot be had, the earlier version stays in use, with all that it can play. */
async function install() {
  const inUse = (await leftovers()).flatMap(({ files }) => files.flatMap(successors));
  await keep(['./', 'contents.js', ...shell, ...new Set(inUse)]);
}

/** Drops the earlier versions, but for weights that they have fetched since this one was installed. */
async function tidy() {
  const ours = await caches.open(NAME);
  for (const { name, cache, files } of await leftovers()) {
    for (const file of files) {
      const late = WEIGHTS.includes(file) && !(await ours.match(file)) && (await cache.match(file));
      if (late) await ours.put(file, late);
      await cache.delete(file || './', { ignoreVary: true });
    }
    if ((await cache.keys()).length === 0) await caches.delete(name);
  }
  await worker.clients.claim();
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(tidy()));
worker.addEventListener('message', (event) => event.waitUntil(keep(WEIGHTS)));
worker.addEventListener('fetch', (event) => {
  const kept = caches.match(event.request, { cacheName: NAME, ignoreSearch: true, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
