// How messages travel on the static site: to an engine in a Web Worker. It stands in for the served page's own.

/** @import { Connect } from 'transport' */

/** @type {Connect} */
export function connect(_route, { onMessage, onClose }) {
  const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  const fail = (/** @type {string} */ why) => {
    worker.terminate();
    onClose(why);
  };
  worker.onmessage = ({ data }) => (typeof data === 'string' ? onMessage(data) : fail(data.why));
  worker.onerror = () => fail('The game engine has stopped');
  // No line lies between the two.
  return { send: (text) => worker.postMessage(text), check() {}, close: () => worker.terminate() };
}

/** Safari has no event for being installed, and a way of its own to tell that it is. */
const isInstalled = () =>
  matchMedia('(display-mode: standalone)').matches || Reflect.get(navigator, 'standalone') === true;

/** Makes the site an app that can be installed, and that plays offline. */
async function install() {
  document.head.append(
    Object.assign(document.createElement('link'), { rel: 'manifest', href: 'app.webmanifest' }),
  );
  await navigator.serviceWorker.register(new URL('offline.js', import.meta.url), { type: 'module' });
  const { active } = await navigator.serviceWorker.ready;
  // A visitor fetches what the computer knows game by game, but an app must have it all.
  const fetchAll = () => active?.postMessage('weights');
  addEventListener('appinstalled', fetchAll);
  if (!isInstalled()) return;
  fetchAll();
  addEventListener('online', fetchAll);
}

// Over plain HTTP, or in a private window, the site works only while it can be reached.
install().catch(() => {});
