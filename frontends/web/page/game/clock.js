// The time of a game, which the page keeps: it shows each still of a move, and wakes the engine when asked to.

/** @import { GamePage, Scene } from 'messages' */

import { redraw } from '../frame.js';
import { send } from '../link.js';
import { play } from '../sound.js';

/** Waking more often than a screen is drawn would only use up the server's patience. */
const FRAME = 16;

/** @type {{ serial: number, stills: GamePage['stills'] } | undefined} */
let animation;
let timer = 0;

/**
 * The still that is being shown, and for how many milliseconds.
 * @type {[Scene, number] | undefined}
 */
export let still;

function advance() {
  // A page that is out of sight gets a timer a second at best, and nobody sees it move.
  const next = document.hidden ? undefined : animation?.stills.shift();
  if (!next) return animation && send({ Shown: animation.serial });
  still = next;
  const [scene, milliseconds] = next;
  if (scene.flying) play('step');
  else if (scene.cues.length === 1) play('bump');
  timer = setTimeout(advance, milliseconds);
  redraw();
}

/** Forgets whatever was going on. */
export function stop() {
  clearTimeout(timer);
  animation = still = undefined;
}

/** Skips to the end of the move that is being shown. */
export function hurry() {
  if (!animation?.stills.length) return;
  clearTimeout(timer);
  animation.stills = [];
  advance();
}

/** @param {GamePage} page */
export function keepTime({ stills, serial, wake_in }) {
  if (stills.length > 0 && serial === animation?.serial) return;
  stop();
  if (stills.length > 0) {
    animation = { serial, stills: [...stills] };
    advance();
  } else if (wake_in !== null) {
    const wait = Math.max(FRAME, wake_in);
    timer = setTimeout(() => send({ Wake: wait }), wait);
  }
}
