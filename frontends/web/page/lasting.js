// How firmly the browser keeps the store. Unasked, it may clear it for room, and Safari does after a week away.

import { redraw } from './frame.js';

/** Whether the browser has promised to keep it. */
export let isLasting = false;
let hasAsked = false;

/** @param {boolean} promised */
function note(promised) {
  isLasting = promised;
  redraw();
}

/** Asks for that promise. Firefox asks the user, so this waits until there is something to lose. */
export async function holdOn() {
  if (hasAsked || isLasting) return;
  hasAsked = true;
  await navigator.storage?.persist().then(note, () => {});
}

navigator.storage?.persisted().then(note, () => {});
