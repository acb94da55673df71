// The workshop, which is fetched with its styles when it is first opened.

const styles = Object.assign(document.createElement('link'), {
  rel: 'stylesheet',
  href: new URL('workshop.css', import.meta.url).href,
});
await new Promise((resolve, reject) => {
  document.head.append(Object.assign(styles, { onload: resolve, onerror: reject }));
});

export { workshopScreen } from './bench.js';
export { shelfScreen } from './shelf.js';
