// Drawing the page again, for any part of it whose own state has changed.

/** @import { Child } from './dom.js' */

import { render } from './dom.js';

const root = /** @type {HTMLElement} */ (document.getElementById('app'));

/** @type {() => Child} */
let describe = () => null;
let isDue = false;

/** Draws the page once the present event has been dealt with. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    render(root, describe());
  });
}

/**
 * Says what the page is from now on.
 * @param {() => Child} page
 */
export function show(page) {
  describe = page;
  redraw();
}
