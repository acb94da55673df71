// A player who waits: the screen stays on, and a chime calls them back.

/** @import { GamePage } from 'messages' */

import { play } from '../sound.js';

/** After so many milliseconds without a touch, a player may well be looking elsewhere. */
const ATTENTION_SPAN = 10_000;

let lastTouch = 0;
let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => (lastTouch = Date.now()));

function release() {
  void lock?.then((held) => held?.release());
  lock = undefined;
}

/**
 * Keeps the screen from going dark, or lets it.
 * @param {boolean} wanted
 */
export function stayAwake(wanted) {
  isWanted = wanted;
  if (!wanted || document.hidden) release();
  // A phone that is short of power refuses.
  else lock ??= navigator.wakeLock?.request('screen').catch(() => undefined);
}

// The browser drops the lock of a page that is out of sight.
document.addEventListener('visibilitychange', () => stayAwake(isWanted));

/**
 * Chimes when somebody takes a seat, and when a player who may not be looking is wanted.
 * @param {GamePage} page
 * @param {GamePage} before
 */
export function callBack({ room }, { room: earlier }) {
  if (!room?.call || room.call === earlier?.call) return;
  const hasCompany = room.seats.some(
    ({ presence, is_yours }, seat) =>
      !is_yours && presence === 'here' && earlier?.seats[seat].presence === 'open',
  );
  const isElsewhere = !document.hasFocus() || Date.now() - lastTouch > ATTENTION_SPAN;
  if (hasCompany || isElsewhere) play('chime');
}
