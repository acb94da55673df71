// The address bar. A room has a path of its own, and every other route follows a `#`.

const base = new URL('./', document.baseURI);
// A relative base would follow the address into a room.
document.querySelector('base')?.setAttribute('href', base.href);

/** The routes from which going on should leave a way back. */
const LISTS = /^(|saved.*|history|workshop.*)$/;

/** The route that the address names. */
export function currentRoute() {
  const path = location.pathname.slice(base.pathname.length);
  if (path.startsWith('rooms/')) return path;
  return new URLSearchParams(location.hash.replace(/^#\/?/, 'route=')).get('route') ?? '';
}

/** What follows a private link, if anything. It leaves the address, which people copy and send to others. */
export function takeSeatKey() {
  const { hash, pathname } = location;
  if (!hash.startsWith('#seat=')) return '';
  history.replaceState(null, '', pathname);
  return hash;
}

/** @param {string} route */
export function addressOf(route) {
  if (route.startsWith('rooms/')) return base.href + route;
  return `${base.href}#/${encodeURIComponent(route).replaceAll('%2F', '/').replaceAll('%3A', ':')}`;
}

/**
 * Makes the address say where the engine has gone.
 * @param {string} route
 * @param {string | undefined} before Where it was, unless it has only just begun.
 */
export function follow(route, before) {
  if (route === currentRoute()) return;
  if (before === currentRoute() && LISTS.test(before)) history.pushState(null, '', addressOf(route));
  else history.replaceState(null, '', addressOf(route));
}
